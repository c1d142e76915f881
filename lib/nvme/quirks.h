/*
 * The power-related exceptions that Linux makes for certain drives and machines, from
 * data/quirks.json and the data directory. The firmware's ACPI storage-D3 hint, which also gives
 * simple suspend, is not among them: only the kernel's own `quirks` file shows it.
 */
#pragma once

#include "base/context.h"
#include "nvme/identity.h"

enum quirk {
    QUIRK_NO_DEEPEST_PS = 1 << 0,
    QUIRK_NO_APST = 1 << 1,
    QUIRK_SIMPLE_SUSPEND = 1 << 2,
    QUIRK_FORCE_NO_SIMPLE_SUSPEND = 1 << 3,
    QUIRK_NO_TEMP_THRESH_CHANGE = 1 << 4,
    QUIRK_NO_SECONDARY_TEMP_THRESH = 1 << 5,
};

enum {
    QUIRK_COUNT = 6,
};

/*
 * A quirk that an added file gives and the kernel lacks. It has bits of its own in the same set, so
 * that it changes nothing in what the kernel is expected to do.
 */
#define QUIRK_LOCAL(quirks) ((unsigned)(quirks) << QUIRK_COUNT)

/* The kernel's and the local ones alike, for deciding what is safe. */
unsigned quirks_to_heed(unsigned quirks);

struct quirk_subject {
    int pci_vendor_id, pci_device_id; /* UNKNOWN if none */
    const struct identity *identity;
    const char *system_vendor, *product_name, *board_vendor, *board_name; /* "" if unknown */
};

int quirks_match(struct nvmepower_context *context, const struct quirk_subject *subject,
                 unsigned *quirks);

/*
 * For a saved report, which has no PCI device ID or DMI: quirks that match the vendor but depend on
 * what is not known. Those that quirks_match() gives are left out.
 */
int quirks_possible(struct nvmepower_context *context, const struct quirk_subject *subject,
                    unsigned *quirks);

/* The rules, kept from one drive to the next. Starts as all zeros. */
struct quirk_table {
    json_t *files;
};

/* Both of the above at once, for many drives. */
int quirks_look_up(struct nvmepower_context *context, struct quirk_table *table,
                   const struct quirk_subject *subject, unsigned *certain, unsigned *possible);
void quirk_table_release(struct quirk_table *table);

/* `text` is the kernel's own `quirks` file. */
unsigned quirks_from_sysfs(const char *text);

/* The kernel's name, such as "no_deepest_ps". */
const char *quirk_name(enum quirk quirk);

/* 0 for a quirk that has nothing to do with power. */
unsigned quirk_named(const char *name, size_t length);
