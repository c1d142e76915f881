/* smartctl's JSON report. It has power states from version 7.5. */
#include "device/dump_format.h"

#include <math.h>
#include <string.h>

#include <jansson.h>

/* Keys that only smartctl writes. */
static const char *const signatures[] = {
    "\"json_format_version\"",
    "\"nvme_pci_vendor\"",
    "\"nvme_power_states\"",
};

/* Keeps the first error, so that a run of fields can be read without a test after each. */
struct reader {
    const struct input *input;
    char place[48]; /* the path to the object being read */
    int error;
};

static void reject(struct reader *reader, const char *key, const char *cause)
{
    if (!reader->error)
        reader->error =
            input_fail(reader->input, 0, "%s%s %s; " REMEDY_SAVE_AGAIN, reader->place, key, cause);
}

/* NULL if absent or null. */
static const json_t *member(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);

    return json_is_null(value) ? NULL : value;
}

static int64_t whole(struct reader *reader, const json_t *object, const char *key, int64_t low,
                     int64_t high)
{
    const json_t *value = member(object, key);
    double number = json_number_value(value);

    if (json_is_number(value) && number >= (double)low && number <= (double)high &&
        number == floor(number))
        return (int64_t)number;
    reject(reader, key, value ? "is not a whole number in its field's range" : "is missing");
    return low;
}

static int whole_or_unknown(struct reader *reader, const json_t *object, const char *key, int high)
{
    return member(object, key) ? (int)whole(reader, object, key, 0, high) : UNKNOWN;
}

/* Makes the top-level object `key` the place that messages name. */
static const json_t *enter(struct reader *reader, const json_t *root, const char *key)
{
    const json_t *object = member(root, key);

    reader->place[0] = '\0';
    if (object && !json_is_object(object))
        reject(reader, key, "is not an object");
    format_text(reader->place, sizeof(reader->place), "%s.", key);
    return object;
}

static int temperature_k(struct reader *reader, const json_t *thresholds, const char *key)
{
    if (!member(thresholds, key))
        return UNKNOWN;
    return ZERO_CELSIUS_K +
           (int)whole(reader, thresholds, key, -ZERO_CELSIUS_K, UINT16_MAX - ZERO_CELSIUS_K);
}

static void read_name(struct reader *reader, const json_t *root, const char *key, char *name,
                      size_t size)
{
    const json_t *value = member(root, key);

    if (json_is_string(value))
        dump_copy_name(reader->input, key, json_string_value(value), name, size);
    else if (value)
        reject(reader, key, "is not a string");
}

static double max_power_w(struct reader *reader, const json_t *power)
{
    int64_t units, scale;

    append_text(reader->place, sizeof(reader->place), "max_power.");
    units = whole(reader, power, "value", 0, UINT16_MAX);
    scale = whole(reader, power, "scale", 1, 2);
    return units ? (double)units / (scale == 1 ? 1e4 : 1e2) : NAN;
}

/* Active and idle power are left out: smartctl takes their scales from the wrong bits. */
static void read_state(struct reader *reader, const json_t *json, struct power_state *state)
{
    const json_t *asleep = member(json, "non_operational_state");

    if (!json_is_boolean(asleep))
        reject(reader, "non_operational_state", "is neither true nor false");
    state->operational = json_is_false(asleep);
    state->entry_latency_us = (uint32_t)whole(reader, json, "entry_latency_us", 0, UINT32_MAX);
    state->exit_latency_us = (uint32_t)whole(reader, json, "exit_latency_us", 0, UINT32_MAX);
    state->read_latency_rank = whole_or_unknown(reader, json, "relative_read_latency", MAX_RANK);
    state->write_latency_rank = whole_or_unknown(reader, json, "relative_write_latency", MAX_RANK);
    state->read_throughput_rank =
        whole_or_unknown(reader, json, "relative_read_throughput", MAX_RANK);
    state->write_throughput_rank =
        whole_or_unknown(reader, json, "relative_write_throughput", MAX_RANK);
    state->max_power_w = max_power_w(reader, member(json, "max_power"));
}

static void read_states(struct reader *reader, const json_t *states, struct identity *identity)
{
    reader->place[0] = '\0';
    if (!json_is_array(states) || json_array_size(states) > MAX_POWER_STATES) {
        reject(reader, "nvme_power_states", "is not a list of at most 32 states");
        return;
    }
    identity->state_count = (unsigned)json_array_size(states);
    for (unsigned ps = 0; ps < identity->state_count; ps++) {
        format_text(reader->place, sizeof(reader->place), "nvme_power_states[%u].", ps);
        read_state(reader, json_array_get(states, ps), &identity->states[ps]);
    }
}

static int read_drive(const struct input *input, const json_t *root, struct identity *id)
{
    struct reader reader = {.input = input};
    const json_t *object;

    read_name(&reader, root, "model_name", id->model, sizeof(id->model));
    read_name(&reader, root, "serial_number", id->serial, sizeof(id->serial));
    read_name(&reader, root, "firmware_version", id->firmware, sizeof(id->firmware));
    object = enter(&reader, root, "nvme_pci_vendor");
    id->vendor_id = whole_or_unknown(&reader, object, "id", UINT16_MAX);
    object = enter(&reader, root, "nvme_version");
    id->version = whole_or_unknown(&reader, object, "value", INT32_MAX);
    if (id->version == 0)
        id->version = UNKNOWN;
    object = enter(&reader, root, "nvme_composite_temperature_threshold");
    id->warning_temperature_k = temperature_k(&reader, object, "warning");
    id->critical_temperature_k = temperature_k(&reader, object, "critical");
    object = member(root, "nvme_power_states");
    if (object)
        read_states(&reader, object, id);
    return reader.error;
}

static int explain_missing_drive(const struct input *input, const json_t *root)
{
    const json_t *messages = member(member(root, "smartctl"), "messages");
    const char *message = json_string_value(member(json_array_get(messages, 0), "string"));
    const char *protocol = json_string_value(member(member(root, "device"), "protocol"));

    if ((protocol && strcmp(protocol, "NVMe") != 0) || member(root, "ata_version"))
        return dump_fail_not_nvme(input, 0);
    if (message)
        return input_fail(input, 0, "smartctl said \"%.200s\"; " REMEDY_SAVE_AGAIN, message);
    return input_fail(input, 0, "the report does not describe an NVMe drive; " REMEDY_SAVE_AGAIN);
}

/* The earliest, or NULL. */
static const char *find_signature(const char *text)
{
    const char *first = NULL;

    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        const char *found = strstr(text, signatures[i]);

        if (found && (!first || found < first))
            first = found;
    }
    return first;
}

/* Where the object that holds `key` opens, or NULL. Text before it may have braces of its own. */
static const char *find_opening(const char *text, const char *key)
{
    unsigned depth = 0;
    bool quoted = false;

    for (const char *at = key; at-- > text;) {
        if (*at == '"' && (at == text || at[-1] != '\\'))
            quoted = !quoted;
        else if (!quoted && *at == '}')
            depth++;
        else if (!quoted && *at == '{' && depth-- == 0)
            return at;
    }
    return NULL;
}

/* Another report, as JSON or as text, outside the document from `start` to `end`. */
static const char *find_second_report(const char *text, const char *start, const char *end)
{
    const char *json = find_signature(end);
    const char *before = strstr(text, SMARTCTL_SECTION_START);

    if (before && before < start)
        return start;
    return json ? json : strstr(end, SMARTCTL_SECTION_START);
}

static int read_report(const struct input *input, struct identity *identity)
{
    /* Counters of 128 bits would overflow an integer. */
    const size_t flags = JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES;
    const char *signature = find_signature(input->text);
    const char *start = find_opening(input->text, signature);
    const char *second;
    json_error_t outcome;
    json_t *root;
    int error;

    if (!start)
        return input_fail(input, input_line_number(input, signature),
                          "the start of the JSON is missing; " REMEDY_SAVE_AGAIN);
    root = json_loads(start, flags, &outcome);
    if (!root)
        return input_fail(input, input_line_number(input, start + outcome.position),
                          "the JSON is damaged or cut short (%s); " REMEDY_SAVE_AGAIN,
                          outcome.text);
    second = find_second_report(input->text, start, start + outcome.position);
    if (second)
        error = dump_fail_second_report(input, input_line_number(input, second));
    else if (member(root, "nvme_pci_vendor") || member(root, "nvme_power_states"))
        error = read_drive(input, root, identity);
    else
        error = explain_missing_drive(input, root);
    json_decref(root);
    return error;
}

static bool recognise(const struct input *input)
{
    return find_signature(input->text) != NULL;
}

const struct dump_format dump_smartctl_json_format = {"smartctl-json", recognise, read_report};
