#include "sim/fields.h"

#include <math.h>
#include <string.h>

#include "sim/model.h"

/* One key being read. */
struct member {
    const struct sim_field_source *source;
    const struct sim_field *field;
    char path[128];
    json_t *value; /* NULL if absent */
    void *target;
};

static int reject(const struct member *member, const char *expected)
{
    return context_fail(member->source->context, -EINVAL, "%s: %s is not valid; give %s",
                        member->source->file, member->path, expected);
}

static int read_flag(const struct member *member)
{
    if (member->value && !json_is_boolean(member->value))
        return reject(member, "true or false");
    *(bool *)member->target =
        member->value ? json_is_true(member->value) : member->field->fallback != 0;
    return 0;
}

static double number_of(const json_t *value, bool whole)
{
    uint64_t parsed;

    if (whole && json_is_string(value) && starts_with(json_string_value(value), "0x") &&
        parse_unsigned(json_string_value(value), &parsed))
        return (double)parsed;
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static int read_number(const struct member *member)
{
    const struct sim_field *field = member->field;
    bool whole = field->type == SIM_FIELD_WHOLE;
    double number = member->value ? number_of(member->value, whole) : field->fallback;
    bool valid =
        number >= field->min && number <= field->max && (!whole || number == floor(number));
    char expected[128];

    if (member->value && !valid)
        return reject(member,
                      format_text(expected, sizeof(expected), "a %s from %.16g to %.16g",
                                  whole ? "whole number" : "number", field->min, field->max));
    if (whole)
        *(uint64_t *)member->target = (uint64_t)number;
    else
        *(double *)member->target = number;
    return 0;
}

static int read_text(const struct member *member)
{
    const char *text =
        member->value ? json_string_value(member->value) : member->field->fallback_text;
    size_t max_bytes = (size_t)member->field->max;
    char expected[64];

    if (!text || strlen(text) > max_bytes)
        return reject(member, format_text(expected, sizeof(expected),
                                          "a string of at most %zu bytes", max_bytes));
    memcpy(member->target, text, strlen(text) + 1);
    return 0;
}

static int read_choice(const struct member *member)
{
    const char *const *choices = member->field->choices;
    const char *text = member->value ? json_string_value(member->value) : choices[0];
    char expected[128] = "one of";

    for (unsigned i = 0; choices[i]; i++) {
        if (text && strcmp(text, choices[i]) == 0) {
            *(unsigned *)member->target = i;
            return 0;
        }
        append_text(expected, sizeof(expected), "%s \"%s\"", i ? "," : "", choices[i]);
    }
    return reject(member, expected);
}

static int read_set(const struct member *member)
{
    unsigned *set = member->target;

    if (member->value && !json_is_array(member->value))
        return reject(member, "a list of names, such as [\"l1\"]");
    *set = member->value ? 0 : (unsigned)member->field->fallback;
    for (size_t i = 0; i < json_array_size(member->value); i++) {
        struct member item = *member;
        unsigned index = 0;

        item.value = json_array_get(member->value, i);
        item.target = &index;
        append_text(item.path, sizeof(item.path), "[%zu]", i);
        if (read_choice(&item))
            return -EINVAL;
        *set |= 1U << index;
    }
    return 0;
}

static int read_list(const struct member *member)
{
    struct sim_field whole = {.type = SIM_FIELD_WHOLE, .max = member->field->max};
    size_t length = member->field->length;
    char expected[64];
    int error = 0;

    if (member->value && (!json_is_array(member->value) || json_array_size(member->value) > length))
        return reject(member, format_text(expected, sizeof(expected),
                                          "a list of up to %zu whole numbers", length));
    for (size_t i = 0; i < length && !error; i++) {
        struct member item = *member;

        item.field = &whole;
        item.value = json_array_get(member->value, i);
        item.target = (uint64_t *)member->target + i;
        append_text(item.path, sizeof(item.path), "[%zu]", i);
        error = read_number(&item);
    }
    return error;
}

static bool add_refusal(struct sim_refusals *refusals, const char *text)
{
    static const char *const prefixes[] = {
        [SIM_GET_FEATURE] = "get:",  [SIM_SET_FEATURE] = "set:",   [SIM_GET_LOG] = "log:",
        [SIM_SET_STATE] = "set-ps:", [SIM_IDENTIFY] = "identify:",
    };
    uint64_t number;

    if (!text || refusals->count == SIM_MAX_REFUSALS)
        return false;
    for (unsigned i = 0; i < COUNT_OF(prefixes); i++) {
        if (starts_with(text, prefixes[i]) && parse_unsigned(text + strlen(prefixes[i]), &number) &&
            number <= UINT8_MAX) {
            refusals->items[refusals->count].request = (enum sim_request)i;
            refusals->items[refusals->count++].number = (unsigned)number;
            return true;
        }
    }
    return false;
}

static int read_refusals(const struct member *member)
{
    struct sim_refusals *refusals = member->target;
    bool valid = !member->value || json_is_array(member->value);

    refusals->count = 0;
    for (size_t i = 0; valid && i < json_array_size(member->value); i++)
        valid = add_refusal(refusals, json_string_value(json_array_get(member->value, i)));
    if (!valid)
        return reject(member, "a list of up to 32 commands such as \"get:0x02\", \"set:0x0c\", "
                              "\"log:0x02\", \"identify:1\" or \"set-ps:4\"");
    return 0;
}

static int read_member(const struct member *member)
{
    switch (member->field->type) {
    case SIM_FIELD_FLAG:
        return read_flag(member);
    case SIM_FIELD_WHOLE:
    case SIM_FIELD_REAL:
        return read_number(member);
    case SIM_FIELD_TEXT:
        return read_text(member);
    case SIM_FIELD_CHOICE:
        return read_choice(member);
    case SIM_FIELD_SET:
        return read_set(member);
    case SIM_FIELD_LIST:
        return read_list(member);
    case SIM_FIELD_REFUSALS:
        return read_refusals(member);
    case SIM_FIELD_SECTION:
        return sim_fields_read(member->source, member->path, member->value, member->field->fields,
                               member->target);
    case SIM_FIELD_OTHER:
        break;
    }
    return 0;
}

static int check_key(const struct sim_field_source *source, const char *path, const char *key,
                     const struct sim_field *fields)
{
    char known[MESSAGE_SIZE];

    for (const struct sim_field *field = fields; field->key; field++)
        if (strcmp(field->key, key) == 0)
            return 0;

    known[0] = '\0';
    for (const struct sim_field *field = fields; field->key; field++)
        append_text(known, sizeof(known), "%s%s", known[0] ? ", " : "", field->key);
    return context_fail(source->context, -EINVAL, "%s: unknown key %s%s%.64s; use one of %s",
                        source->file, path, path[0] ? "." : "", key, known);
}

int sim_fields_read(const struct sim_field_source *source, const char *path, json_t *object,
                    const struct sim_field *fields, void *structure)
{
    const char *key;
    json_t *value;
    int error = 0;

    if (object && !json_is_object(object))
        return context_fail(source->context, -EINVAL, "%s: %s is not valid; give an object",
                            source->file, path);
    json_object_foreach (object, key, value) {
        error = check_key(source, path, key, fields);
        if (error)
            return error;
    }
    for (const struct sim_field *field = fields; field->key && !error; field++) {
        struct member member = {
            .source = source,
            .field = field,
            .value = json_object_get(object, field->key),
            .target = (char *)structure + field->offset,
        };

        format_text(member.path, sizeof(member.path), "%s%s%s", path, path[0] ? "." : "",
                    field->key);
        error = read_member(&member);
    }
    return error;
}
