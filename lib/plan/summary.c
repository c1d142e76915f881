#include "plan/summary.h"

#include <string.h>

#include "base/util.h"

static const char *const kinds[] = {
    "table", "depth",   "mix",    "block-size", "span",       "rate", "fill",      "trim",
    "wear",  "thermal", "states", "rounds",     "saturation", "act",  "retention", "replay",
};

static json_t *summarise_table(const json_t *steps, const json_t *part)
{
    json_t *rows = json_array(), *step;
    size_t i;

    json_array_foreach (steps, i, step)
        if (json_equal(json_object_get(step, "part"), json_object_get(part, "name")))
            value_push(&rows, json_pack("{sO? sO? sO?}", "name", json_object_get(step, "name"),
                                        "iops", json_object_get(step, "iops"), "mb_per_s",
                                        json_object_get(step, "mb_per_s")));
    return json_pack("{ss so}", "varies", "name", "rows", rows);
}

void summary_update(json_t *document)
{
    json_t *part;
    size_t i;

    json_array_foreach (json_object_get(document, "parts"), i, part)
        json_object_set_new(part, "summary",
                            summarise_table(json_object_get(document, "steps"), part));
}

bool summary_is_known(const char *kind)
{
    for (size_t i = 0; kind && i < COUNT_OF(kinds); i++)
        if (strcmp(kind, kinds[i]) == 0)
            return true;
    return false;
}

bool summary_failed(const json_t *document)
{
    json_t *part;
    size_t i;

    json_array_foreach (json_object_get(document, "parts"), i, part)
        if (json_is_false(json_object_get(json_object_get(part, "summary"), "passed")))
            return true;
    return false;
}
