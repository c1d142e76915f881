#include "nvme/quirks.h"

#include <string.h>

#include <jansson.h>

#include "base/builtin.h"

enum {
    ID_TEXT_SIZE = 12,
};

static const char *const quirk_names[QUIRK_COUNT] = {
    "no_deepest_ps",         "no_apst",
    "simple_suspend",        "force_no_simple_suspend",
    "no_temp_thresh_change", "no_secondary_temp_thresh",
};

/* What a rule may ask about. An empty value is unknown. */
struct fact {
    const char *key;
    const char *value;
    bool is_vendor;
};

struct findings {
    unsigned certain;
    unsigned possible;
};

const char *quirk_name(enum quirk quirk)
{
    for (unsigned bit = 0; bit < QUIRK_COUNT; bit++)
        if (quirk == 1U << bit)
            return quirk_names[bit];
    return "unknown";
}

/* 0 for a quirk that has nothing to do with power. */
static unsigned quirk_named(const char *name, size_t length)
{
    for (unsigned bit = 0; bit < QUIRK_COUNT; bit++)
        if (strlen(quirk_names[bit]) == length && memcmp(quirk_names[bit], name, length) == 0)
            return 1U << bit;
    return 0;
}

unsigned quirks_from_sysfs(const char *text)
{
    static const char separators[] = " \t\r\n";
    unsigned quirks = 0;

    while (*text) {
        size_t length = strcspn(text, separators);

        quirks |= quirk_named(text, length);
        text += length;
        text += strspn(text, separators);
    }
    return quirks;
}

static bool is_text(const json_t *json, const char *text)
{
    return json_is_string(json) && strcmp(json_string_value(json), text) == 0;
}

/* A condition is one value or a list of alternatives. */
static bool condition_holds(const json_t *condition, const char *value)
{
    for (size_t i = 0; i < json_array_size(condition); i++)
        if (is_text(json_array_get(condition, i), value))
            return true;
    return is_text(condition, value);
}

/* False if the rule names a quirk or a fact that does not exist. */
static bool apply_rule(const json_t *rule, const struct fact *facts, struct findings *findings)
{
    const json_t *name = json_object_get(rule, "quirk");
    unsigned quirk = name ? quirk_named(json_string_value(name), json_string_length(name)) : 0;
    size_t keys_understood = json_object_get(rule, "note") ? 2 : 1;
    bool refuted = false, undecided = false, vendor_matches = false;

    for (const struct fact *fact = facts; fact->key; fact++) {
        const json_t *condition = json_object_get(rule, fact->key);

        if (!condition)
            continue;
        keys_understood++;
        if (!fact->value[0])
            undecided = true;
        else if (!condition_holds(condition, fact->value))
            refuted = true;
        else if (fact->is_vendor)
            vendor_matches = true;
    }
    if (!refuted && !undecided)
        findings->certain |= quirk;
    else if (!refuted && vendor_matches)
        findings->possible |= quirk;
    return quirk && keys_understood == json_object_size(rule);
}

static int apply_rules(struct nvmepower_context *context, struct quirk_table *table,
                       const struct fact *facts, struct findings *findings)
{
    if (!table->root)
        table->root = json_loads(builtin_text("quirks.json"), JSON_REJECT_DUPLICATES, NULL);

    const json_t *rules = json_object_get(table->root, "rules");
    bool valid = json_is_array(rules);

    *findings = (struct findings){0};
    for (size_t i = 0; valid && i < json_array_size(rules); i++)
        valid = apply_rule(json_array_get(rules, i), facts, findings);
    if (!valid)
        return context_fail(context, -EINVAL,
                            "data/quirks.json: the built-in table cannot be read; correct it and "
                            "build again");
    return 0;
}

static const char *id_text(char text[ID_TEXT_SIZE], int id)
{
    return id == UNKNOWN ? "" : format_text(text, ID_TEXT_SIZE, "%04x", (unsigned)id);
}

static int examine(struct nvmepower_context *context, struct quirk_table *table,
                   const struct quirk_subject *subject, struct findings *findings)
{
    char pci_vendor[ID_TEXT_SIZE], pci_device[ID_TEXT_SIZE], identify_vendor[ID_TEXT_SIZE];
    const struct fact facts[] = {
        {"bus", subject->pci_vendor_id == UNKNOWN ? "" : "pci", false},
        {"pci_vendor", id_text(pci_vendor, subject->pci_vendor_id), true},
        {"pci_device", id_text(pci_device, subject->pci_device_id), false},
        {"identify_vendor", id_text(identify_vendor, subject->identity->vendor_id), true},
        {"model", subject->identity->model, false},
        {"firmware", subject->identity->firmware, false},
        {"system_vendor", subject->system_vendor, false},
        {"product_name", subject->product_name, false},
        {"board_vendor", subject->board_vendor, false},
        {"board_name", subject->board_name, false},
        {NULL, NULL, false},
    };

    return apply_rules(context, table, facts, findings);
}

int quirks_look_up(struct nvmepower_context *context, struct quirk_table *table,
                   const struct quirk_subject *subject, unsigned *certain, unsigned *possible)
{
    struct quirk_subject assumed = *subject;
    struct findings findings;
    int error = examine(context, table, subject, &findings);

    *certain = findings.certain;
    /* The vendor ID in Identify is the PCI one. */
    if (!error && assumed.pci_vendor_id == UNKNOWN) {
        assumed.pci_vendor_id = subject->identity->vendor_id;
        error = examine(context, table, &assumed, &findings);
    }
    *possible = findings.possible & ~findings.certain;
    return error;
}

void quirk_table_release(struct quirk_table *table)
{
    json_decref(table->root);
    table->root = NULL;
}

int quirks_match(struct nvmepower_context *context, const struct quirk_subject *subject,
                 unsigned *quirks)
{
    struct quirk_table table = {0};
    unsigned possible;
    int error = quirks_look_up(context, &table, subject, quirks, &possible);

    quirk_table_release(&table);
    return error;
}

int quirks_possible(struct nvmepower_context *context, const struct quirk_subject *subject,
                    unsigned *quirks)
{
    struct quirk_table table = {0};
    unsigned certain;
    int error = quirks_look_up(context, &table, subject, &certain, quirks);

    quirk_table_release(&table);
    return error;
}
