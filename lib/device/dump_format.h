/* The formats that dump_load() reads, and what their readers share. */
#pragma once

#include "base/input.h"
#include "nvme/identity.h"

#define REMEDY_SAVE_AGAIN "save it again with `smartctl -x /dev/nvme0 > FILE`, as root"
#define SMARTCTL_SECTION_START "=== START OF INFORMATION SECTION"

enum {
    /* As smartctl rounds it. */
    ZERO_CELSIUS_K = 273,
    MAX_RANK = 31,
};

struct dump_format {
    const char *name;
    bool (*recognise)(const struct input *input);
    /* `identity` starts with everything unknown. */
    int (*read)(const struct input *input, struct identity *identity);
};

extern const struct dump_format dump_identify_format;
extern const struct dump_format dump_smartctl_json_format;
extern const struct dump_format dump_smartctl_format;

#define dump_fail_second_report(input, line_number)                                                \
    input_fail(input, line_number, "a second report starts here; keep one drive's report per file")

#define dump_fail_not_nvme(input, line_number)                                                     \
    input_fail(input, line_number,                                                                 \
               "this is the report of a SATA or SCSI drive, which has no NVMe power states; "      \
               "save the report of an NVMe drive, such as /dev/nvme0")

/*
 * Copies a model, serial number or firmware version. One that is too long for its Identify field
 * has been edited, as people do to hide a serial number, and is left unknown with a notice.
 */
void dump_copy_name(const struct input *input, const char *what, const char *value, char *name,
                    size_t size);

/* The "Supported Power States" table of smartctl's text. */
bool smartctl_starts_table(const char *line);
bool smartctl_is_table_row(const char *line);

/* `line` is the one that starts the table, and afterwards its last row. */
int smartctl_read_table(const struct input *input, struct input_line *line,
                        struct identity *identity);
