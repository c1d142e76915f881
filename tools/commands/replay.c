/* SPDX-License-Identifier: GPL-2.0-or-later */

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "messages.h"
#include "run.h"
#include "text/replay.h"

static const char *trace;
static struct nvmepower_replay_options *given;

static void free_given(void)
{
    nvmepower_replay_options_free(given);
}

static struct nvmepower_replay_options *options(void)
{
    if (!given) {
        given = must_have(nvmepower_replay_options_new());
        (void)atexit(free_given);
    }
    return given;
}

static bool set_max_gap(struct request *request, const char *value)
{
    uint64_t max_gap_ns = 0;

    (void)request;
    if (strcmp(value, "none") == 0)
        return true;
    if (strcmp(value, "0") != 0 && nvmepower_parse_duration_ns(value, 0, &max_gap_ns) != 0)
        return false;
    return nvmepower_replay_options_set_max_gap_ns(options(), max_gap_ns) == 0;
}

static bool set_depth(struct request *request, const char *value)
{
    uint64_t depth;

    (void)request;
    return parse_number(value, UINT_MAX, &depth) &&
           nvmepower_replay_options_set_queue_depth(options(), (unsigned)depth) == 0;
}

static bool set_reads_only(struct request *request, const char *value)
{
    (void)request;
    (void)value;
    nvmepower_replay_options_set_reads_only(options(), true);
    return true;
}

static bool set_span(struct request *request, const char *value)
{
    uint64_t span_bytes;

    (void)request;
    return nvmepower_parse_size_bytes(value, &span_bytes) == 0 &&
           nvmepower_replay_options_set_span_bytes(options(), span_bytes) == 0;
}

static bool set_fold(struct request *request, const char *value)
{
    (void)request;
    (void)value;
    nvmepower_replay_options_set_fold(options(), true);
    return true;
}

static bool set_select(struct request *request, const char *value)
{
    (void)request;
    return nvmepower_replay_options_set_select(options(), value) == 0;
}

static bool set_waits(struct request *request, const char *value)
{
    bool as_fio = strcmp(value, "fio") == 0;

    (void)request;
    return (as_fio || strcmp(value, "manual") == 0) &&
           nvmepower_replay_options_set_waits(
               options(), as_fio ? NVMEPOWER_REPLAY_WAITS_FIO : NVMEPOWER_REPLAY_WAITS_MANUAL) == 0;
}

static const struct option_spec own_options[] = {
    {.name = "max-gap",
     .value_name = "DURATION",
     .help = "cut longer gaps between I/Os to this; 25ms is usual, and 0 ignores the trace's times "
             "(default none, which keeps the gaps)",
     .expects = "a duration, such as 25ms, or 0",
     .apply = set_max_gap},
    {.name = "qd",
     .value_name = "N",
     .help = "the most I/Os in flight (default 32)",
     .expects = "a number from 1 to 512",
     .apply = set_depth},
    {.name = "reads-only",
     .help = "leave out writes, trims and flushes, so that no data is at risk",
     .apply = set_reads_only},
    {.name = "span",
     .value_name = "SIZE",
     .help = "use only so much of the target's start (default: all; of a new file, up to 1GiB)",
     .expects = "a size of 1MiB or more, such as 16GiB",
     .apply = set_span},
    {.name = "fold", .help = "fold I/O past the target's or span's end into it", .apply = set_fold},
    {.name = "select",
     .value_name = "NAME",
     .help = "of a trace with several, replay this file (fio) or MAJOR,MINOR (blkparse)",
     .expects = "a file or device as the trace names it, such as 259,0",
     .apply = set_select},
    {.name = "waits",
     .value_name = "MEANING",
     .choices = "fio manual",
     .help = "'wait' in a version 2 fio log is milliseconds since the start (fio), or "
             "microseconds since the last wait (manual)",
     .expects = "fio or manual",
     .apply = set_waits},
    {0},
};

static bool take_trace(struct request *request, const char *text)
{
    note_input(request, text);
    trace = text;
    return *text || refuse("replay needs a TRACE: a file, or synthetic:office");
}

static int call(const struct request *request, struct nvmepower_result **result)
{
    return nvmepower_replay(request->device, trace, request->settings, given, result);
}

const struct command replay_command = {
    .name = "replay",
    .operands = "TRACE TARGET",
    .summary = "replay recorded or synthetic I/O, with its idle gaps",
    .description = "Makes the I/O of a trace on a drive or a file, each at its time, and reports "
                   "speed, latency and, with a meter, energy. TRACE is a fio I/O log (version 2 or "
                   "3), blkparse's text, - for standard input, or synthetic:light, synthetic:heavy "
                   "or synthetic:office. A trace that writes needs --reads-only, a new file as "
                   "TARGET, or permission to destroy the data.",
    .examples = {"nvmepower replay synthetic:office sim:p31 --reads-only",
                 "nvmepower replay job.iolog scratch.bin --max-gap 25ms",
                 "sudo nvmepower replay trace.txt /dev/nvme1n1 --fold --destroy-data SERIAL"},
    .options = {own_options, seed_options, meter_options, destroy_options, overwrite_target_options,
                output_options},
    .works_on_files = true,
    .operand_first = true,
    .changes = true,
    .take_operand = take_trace,
    .call = call,
    .print = print_replay,
};
