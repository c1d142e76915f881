/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "messages.h"
#include "run.h"
#include "text/suite_plan.h"

static struct nvmepower_suite_options *given;
static const char *suite_name;
static bool resume;

static void free_given(void)
{
    nvmepower_suite_options_free(given);
}

static struct nvmepower_suite_options *options(void)
{
    if (!given) {
        given = must_have(nvmepower_suite_options_new());
        (void)atexit(free_given);
    }
    return given;
}

static bool set_scale(struct request *request, const char *value)
{
    char *end;
    double scale = strtod(value, &end);

    (void)request;
    return !*end && nvmepower_suite_options_set_scale(options(), scale) == 0;
}

static bool set_capacity(struct request *request, const char *value)
{
    uint64_t bytes;

    (void)request;
    return nvmepower_parse_size_bytes(value, &bytes) == 0 &&
           nvmepower_suite_options_set_capacity_bytes(options(), bytes) == 0;
}

/* The items are counts for `add_count`, or block sizes if that is NULL. */
static bool add_each(const char *list, int (*add_count)(struct nvmepower_suite_options *, unsigned))
{
    char *copy = must_have(strdup(list)), *rest = copy;
    bool good = true;
    uint64_t value;

    for (const char *item; good && (item = strsep(&rest, ","));)
        good = add_count ? parse_number(item, UINT32_MAX, &value) &&
                               add_count(options(), (unsigned)value) == 0
                         : nvmepower_parse_size_bytes(item, &value) == 0 &&
                               nvmepower_suite_options_add_block_bytes(options(), value) == 0;
    free(copy);
    return good;
}

static bool add_threads(struct request *request, const char *value)
{
    (void)request;
    return add_each(value, nvmepower_suite_options_add_threads);
}

static bool add_depths(struct request *request, const char *value)
{
    (void)request;
    return add_each(value, nvmepower_suite_options_add_queue_depth);
}

static bool add_blocks(struct request *request, const char *value)
{
    (void)request;
    return add_each(value, NULL);
}

static bool set_variant(struct request *request, const char *value)
{
    (void)request;
    return nvmepower_suite_options_set_variant(options(), value) == 0;
}

static bool set_trace(struct request *request, const char *value)
{
    (void)request;
    return nvmepower_suite_options_set_trace(options(), value) == 0;
}

static bool set_max_gap(struct request *request, const char *value)
{
    uint64_t gap_ns = NVMEPOWER_KEEP_GAPS;

    (void)request;
    return (strcmp(value, "none") == 0 || nvmepower_parse_duration_ns(value, 0, &gap_ns) == 0) &&
           nvmepower_suite_options_set_max_gap_ns(options(), gap_ns) == 0;
}

static bool set_first_run(struct request *request, const char *value)
{
    (void)request;
    return nvmepower_suite_options_set_first_run_path(options(), value) == 0;
}

static bool set_raw(struct request *request, const char *value)
{
    (void)request;
    (void)value;
    nvmepower_suite_options_set_raw(options(), true);
    return true;
}

static bool set_dry_run(struct request *request, const char *value)
{
    (void)request;
    (void)value;
    nvmepower_suite_options_set_dry_run(options(), true);
    return true;
}

static bool set_resume(struct request *request, const char *value)
{
    (void)value;
    resume = request->overwrite = true;
    return true;
}

static const struct option_spec own_options[] = {
    {.name = "dry-run",
     .help = "give the steps, their time and the bytes written, and run nothing",
     .apply = set_dry_run},
    {.name = "resume", .help = "continue the run that -o FILE holds", .apply = set_resume},
    {.name = "scale",
     .value_name = "FACTOR",
     .help = "shrink spans, amounts and times",
     .expects = "a factor from 1e-9 to 1, such as 0.01",
     .apply = set_scale},
    {.name = "capacity",
     .value_name = "SIZE",
     .help = "treat the target as a drive of this size, before scaling (default: all of a drive; "
             "64GB for a "
             "new file)",
     .expects = "a size of 16M or more, such as 100GB",
     .apply = set_capacity},
    {.name = "variant",
     .value_name = "NAME",
     .choices = "client enterprise",
     .help = "for the pts suites: client (default) or enterprise",
     .expects = "a name such as enterprise",
     .apply = set_variant},
    {.name = "threads",
     .value_name = "LIST",
     .help = "threads, in place of the suite's",
     .expects = "up to 16 numbers from 1 to 16, such as 2",
     .apply = add_threads},
    {.name = "qd",
     .value_name = "LIST",
     .help = "queue depths, in place of the suite's",
     .expects = "up to 16 numbers from 1 to 512, such as 32 or 1,4",
     .apply = add_depths},
    {.name = "bs",
     .value_name = "LIST",
     .help = "block sizes, in place of the suite's",
     .expects = "up to 16 multiples of 512 bytes up to 16M, such as 512,4k,1M",
     .apply = add_blocks},
    {.name = "trace",
     .value_name = "TRACE",
     .is_input = true,
     .help = "for replay: the trace (default synthetic:heavy)",
     .expects = "a file, or synthetic:light, synthetic:heavy or synthetic:office",
     .apply = set_trace},
    {.name = "max-gap",
     .value_name = "DURATION",
     .help = "for replay: cut longer gaps to this, or none (default 25ms)",
     .expects = "none, or a duration above 0 such as 25ms",
     .apply = set_max_gap},
    {.name = "first-run",
     .value_name = "FILE",
     .is_input = true,
     .help = "for retention: the saved result of retention-write",
     .expects = "a file name",
     .apply = set_first_run},
    {.name = "raw",
     .help = "set the link's speed by its registers if the kernel cannot, as `link set --raw` does",
     .apply = set_raw},
    {0},
};

static bool take_name(struct request *request, const char *text)
{
    if (strpbrk(text, "./"))
        note_input(request, text);
    suite_name = text;
    return true;
}

static bool check(const struct request *request)
{
    if (!request->output_path)
        return !resume || refuse("--resume needs -o FILE, the file that the stopped run saved");
    return nvmepower_suite_options_set_progress_path(options(), request->output_path, resume) ==
               0 ||
           refuse("-o takes a file name");
}

static int call(const struct request *request, struct nvmepower_result **result)
{
    return nvmepower_suite(request->device, suite_name, request->settings, given, result);
}

const struct command suite_command = {
    .name = "suite",
    .operands = "SUITE TARGET",
    .summary = "a whole test suite: speed, latency and efficiency",
    .description = "Runs SUITE, a name from `nvmepower suite list` or your own JSON "
                   "file, on a drive or a file. Parts that write destroy the data, so they need "
                   "--destroy-data or --overwrite-target; without it the suite runs the parts that "
                   "only read. Many suites take hours and write terabytes: try --dry-run first.",
    .examples = {"nvmepower suite burst sim:p31", "nvmepower suite pts-iops /dev/nvme1 --dry-run",
                 "nvmepower suite sustained scratch.bin --scale 0.01",
                 "sudo nvmepower suite fill /dev/nvme1 --destroy-data S123 -o fill.json"},
    .options = {own_options, destroy_options, overwrite_target_options, seed_options, meter_options,
                output_options},
    .works_on_files = true,
    .operand_first = true,
    .changes = true,
    .saves_progress = true,
    .take_operand = take_name,
    .check = check,
    .call = call,
    .print = print_suite,
};
