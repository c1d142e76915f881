/* SPDX-License-Identifier: GPL-2.0-or-later */

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "command.h"
#include "text/document.h"
#include "text/load.h"

static bool set_pattern(struct request *request, const char *value)
{
    static const char *const names[] = {
        [NVMEPOWER_PATTERN_RANDREAD] = "randread", [NVMEPOWER_PATTERN_RANDWRITE] = "randwrite",
        [NVMEPOWER_PATTERN_RANDRW] = "randrw",     [NVMEPOWER_PATTERN_READ] = "read",
        [NVMEPOWER_PATTERN_WRITE] = "write",       [NVMEPOWER_PATTERN_RW] = "rw",
        [NVMEPOWER_PATTERN_TRIM] = "trim",
    };

    for (unsigned pattern = 0; pattern < sizeof(names) / sizeof(*names); pattern++)
        if (strcasecmp(value, names[pattern]) == 0)
            return nvmepower_workload_set_pattern(request->workload, pattern) == 0;
    return false;
}

static bool set_count(struct request *request, const char *value,
                      int (*set)(struct nvmepower_workload *, unsigned))
{
    uint64_t count;

    return parse_number(value, UINT_MAX, &count) && set(request->workload, (unsigned)count) == 0;
}

static bool set_bytes(struct request *request, const char *value,
                      int (*set)(struct nvmepower_workload *, uint64_t))
{
    uint64_t size_bytes;

    return nvmepower_parse_size_bytes(value, &size_bytes) == 0 &&
           set(request->workload, size_bytes) == 0;
}

static bool set_read_percent(struct request *request, const char *value)
{
    return set_count(request, value, nvmepower_workload_set_read_percent);
}

static bool set_depth(struct request *request, const char *value)
{
    return set_count(request, value, nvmepower_workload_set_queue_depth);
}

static bool set_threads(struct request *request, const char *value)
{
    return set_count(request, value, nvmepower_workload_set_threads);
}

static bool set_block(struct request *request, const char *value)
{
    return set_bytes(request, value, nvmepower_workload_set_block_bytes);
}

static bool set_span(struct request *request, const char *value)
{
    return set_bytes(request, value, nvmepower_workload_set_span_bytes);
}

static bool set_offset(struct request *request, const char *value)
{
    return set_bytes(request, value, nvmepower_workload_set_offset_bytes);
}

static bool set_total(struct request *request, const char *value)
{
    return set_bytes(request, value, nvmepower_workload_set_total_bytes);
}

static bool set_burst(struct request *request, const char *value)
{
    return set_bytes(request, value, nvmepower_workload_set_burst_bytes);
}

static bool set_time(struct request *request, const char *value)
{
    uint64_t time_ns;

    return nvmepower_parse_duration_ns(value, 0, &time_ns) == 0 &&
           nvmepower_workload_set_time_ns(request->workload, time_ns) == 0;
}

/* A decimal number, times `scale` if `suffix` follows it. 0 for anything else. */
static double parse_scaled(const char *text, const char *suffix, double scale)
{
    char *end;
    double number = strtod(text, &end);

    if (end != text + strspn(text, "0123456789."))
        return 0;
    return !*end ? number : strcasecmp(end, suffix) == 0 ? number * scale : 0;
}

static bool set_duty(struct request *request, const char *value)
{
    return nvmepower_workload_set_duty(request->workload, parse_scaled(value, "%", 0.01)) == 0;
}

static bool set_rate(struct request *request, const char *value)
{
    return nvmepower_workload_set_rate_iops(request->workload, parse_scaled(value, "k", 1e3)) == 0;
}

static const struct option_spec own_options[] = {
    {.name = "pattern",
     .value_name = "NAME",
     .choices = "randread randwrite randrw read write rw trim",
     .help = "randread (default), randwrite or randrw; or in sequence, read, write, rw or trim",
     .expects = "randread, randwrite, randrw, read, write, rw or trim",
     .apply = set_pattern},
    {.name = "read-percent",
     .value_name = "N",
     .help = "the share of reads in randrw and rw (default 50)",
     .expects = "a whole number from 0 to 100",
     .apply = set_read_percent},
    {.name = "bs",
     .value_name = "SIZE",
     .help = "the size of each I/O (default 4k, or 128k in sequence)",
     .expects = "a multiple of 512 bytes up to 16M, such as 4k (4096; 4kB is 4000)",
     .apply = set_block},
    {.name = "qd",
     .value_name = "N",
     .help = "I/Os in flight on each thread (default 1, or 32 with --rate)",
     .expects = "a whole number from 1 to 512",
     .apply = set_depth},
    {.name = "threads",
     .value_name = "N",
     .help = "threads, each with its own queue (default 1)",
     .expects = "a whole number from 1 to 16",
     .apply = set_threads},
    {.name = "span",
     .value_name = "SIZE",
     .help = "how much of the target to use (default: all, or 1G of a new file)",
     .expects = "a size of 512 bytes or more, such as 16G or 64GB",
     .apply = set_span},
    {.name = "span-offset",
     .value_name = "SIZE",
     .help = "where the span begins (default 0)",
     .expects = "a size, such as 1M or 100G",
     .apply = set_offset},
    {.name = "time",
     .value_name = "DURATION",
     .help = "end after this time (default 10s, unless --size is given)",
     .expects = "a duration from 1ms to 720h, such as 30s or 10min",
     .apply = set_time},
    {.name = "size",
     .value_name = "SIZE",
     .help = "end after this much I/O in all",
     .expects = "a size of 512 bytes or more, such as 512M or 32GB",
     .apply = set_total},
    {.name = "burst",
     .value_name = "SIZE",
     .help = "rest after each burst of this size; needs --duty",
     .expects = "a size of 512 bytes or more, such as 32M",
     .apply = set_burst},
    {.name = "duty",
     .value_name = "SHARE",
     .help = "the share of the time spent in bursts, such as 20%",
     .expects = "a share from 0.1% to below 100%, such as 20% or 0.2",
     .apply = set_duty},
    {.name = "rate",
     .value_name = "IOPS",
     .help = "start I/Os at this fixed rate, and count latency from when each was due",
     .expects = "I/Os per second, from 1 to 100000k, such as 5000 or 20k",
     .apply = set_rate},
    {0},
};

static int call(const struct request *request, struct nvmepower_result **result)
{
    return nvmepower_bench(request->device, request->settings, request->workload, result);
}

static void print(const struct nvmepower_value *document)
{
    const struct nvmepower_value *step;

    print_load_heading(document);
    for (size_t i = 0; (step = nvmepower_value_at(document, "steps", i)); i++)
        print_load_step(step);
    print_load_power_hint(document);
}

const struct command bench_command = {
    .name = "bench",
    .operands = "TARGET",
    .summary = "speed, latency and MB/s per watt of one workload",
    .description = "Runs one workload on a drive or a file, and gives its speed, latency and, with "
                   "a meter, what it costs in energy. By default it only reads. Writing to a drive "
                   "takes --destroy-data, and to an existing file --overwrite-target. A file that "
                   "does not exist is made for the run, and removed.",
    .examples = {"nvmepower bench sim:p31",
                 "sudo nvmepower bench /dev/nvme0 --pattern read --qd 8 --meter rapl",
                 "nvmepower bench scratch.bin --pattern randrw --read-percent 70 --qd 32"},
    .options = {own_options, seed_options, meter_options, destroy_options, overwrite_target_options,
                output_options},
    .works_on_files = true,
    .changes = true,
    .call = call,
    .print = print,
};
