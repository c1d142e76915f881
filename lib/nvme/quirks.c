#include "nvme/quirks.h"

#include <string.h>

#include <jansson.h>

#include "nvme/quirks_file.h"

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

unsigned quirk_named(const char *name, size_t length)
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

static struct findings apply_rule(const json_t *rule, const struct fact *facts)
{
    const json_t *name = json_object_get(rule, "quirk");
    unsigned quirk = quirk_named(json_string_value(name), json_string_length(name));
    bool undecided = false, vendor_matches = false;

    for (const struct fact *fact = facts; fact->key; fact++) {
        const json_t *condition = json_object_get(rule, fact->key);

        if (!condition)
            continue;
        if (!fact->value[0])
            undecided = true;
        else if (!condition_holds(condition, fact->value))
            return (struct findings){0};
        else if (fact->is_vendor)
            vendor_matches = true;
    }
    return (struct findings){undecided ? 0 : quirk, undecided && vendor_matches ? quirk : 0};
}

static struct findings apply_file(const json_t *file, const struct fact *facts)
{
    const json_t *rules = json_object_get(file, "rules");
    struct findings all = {0};

    for (size_t i = 0; i < json_array_size(rules); i++) {
        struct findings one = apply_rule(json_array_get(rules, i), facts);

        all.certain |= one.certain;
        all.possible |= one.possible;
    }
    return all;
}

/* Whoever meets an added quirk should learn which file to look in. */
static void announce(struct nvmepower_context *context, const json_t *file, const char *model,
                     unsigned quirks)
{
    const char *path = json_string_value(json_object_get(file, "path"));

    for (unsigned bit = 0; path && bit < QUIRK_COUNT; bit++)
        if (quirks & 1U << bit)
            context_notice(context, "%s: gives %s the quirk %s", path, *model ? model : "the drive",
                           quirk_names[bit]);
}

static const char *id_text(char text[ID_TEXT_SIZE], int id)
{
    return id == UNKNOWN ? "" : format_text(text, ID_TEXT_SIZE, "%04x", (unsigned)id);
}

static struct findings examine(const json_t *file, const struct quirk_subject *subject)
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

    return apply_file(file, facts);
}

int quirks_look_up(struct nvmepower_context *context, struct quirk_table *table,
                   const struct quirk_subject *subject, unsigned *certain, unsigned *possible)
{
    struct quirk_subject assumed = *subject;
    int error = table->files ? 0 : quirks_files_load(context, &table->files);

    /* The vendor ID in Identify is the PCI one. */
    if (assumed.pci_vendor_id == UNKNOWN)
        assumed.pci_vendor_id = subject->identity->vendor_id;
    *certain = *possible = 0;
    for (size_t i = 0; i < json_array_size(table->files); i++) {
        const json_t *file = json_array_get(table->files, i);
        bool in_kernel = json_is_true(json_object_get(file, "in_kernel"));
        struct findings found = examine(file, subject);

        announce(context, file, subject->identity->model, found.certain);
        *certain |= in_kernel ? found.certain : QUIRK_LOCAL(found.certain);
        if (in_kernel && subject->pci_vendor_id == UNKNOWN) {
            found = examine(file, &assumed);
            found.possible |= found.certain;
        }
        *possible |= in_kernel ? found.possible : 0;
    }
    *possible &= ~*certain;
    return error;
}

unsigned quirks_to_heed(unsigned quirks)
{
    return (quirks | quirks >> QUIRK_COUNT) & ((1U << QUIRK_COUNT) - 1);
}

void quirk_table_release(struct quirk_table *table)
{
    json_decref(table->files);
    table->files = NULL;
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
