/* Reads a JSON object into a structure, by a table that gives each key's type, range and default.
 */
#pragma once

#include <jansson.h>

#include "base/context.h"

enum sim_field_type {
    SIM_FIELD_FLAG,     /* bool */
    SIM_FIELD_WHOLE,    /* uint64_t, from a number or a string such as "0x1c5c" */
    SIM_FIELD_REAL,     /* double */
    SIM_FIELD_TEXT,     /* char[max + 1] */
    SIM_FIELD_CHOICE,   /* unsigned, an index into `choices` */
    SIM_FIELD_SET,      /* unsigned, a bit for each of `choices` that a list names */
    SIM_FIELD_LIST,     /* uint64_t[length], filled up with 0 */
    SIM_FIELD_REFUSALS, /* struct sim_refusals */
    SIM_FIELD_SECTION,  /* a structure that `fields` describes */
    SIM_FIELD_OTHER,    /* a known key that the caller reads, or nobody does */
};

/* A table ends with a NULL key. */
struct sim_field {
    const char *key;
    enum sim_field_type type;
    size_t offset;
    size_t length;
    double fallback;
    double min;
    double max;
    const char *fallback_text;
    const char *const *choices; /* ends with NULL; the first is the default */
    const struct sim_field *fields;
};

struct sim_field_source {
    struct nvmepower_context *context;
    const char *file;
};

/* `path` names `object` in messages, and is "" at the top. A NULL object gives the defaults. */
int sim_fields_read(const struct sim_field_source *source, const char *path, json_t *object,
                    const struct sim_field *fields, void *structure);
