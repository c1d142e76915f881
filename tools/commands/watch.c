/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <nvmepower/watch.h>

#include "command.h"
#include "messages.h"
#include "text/watch.h"

static uint64_t time_ns; /* 0 unless given */
static const char *drive_path;

static bool set_time(struct request *request, const char *value)
{
    struct nvmepower_watch_options *trial = must_have(nvmepower_watch_options_new());
    bool valid = nvmepower_parse_duration_ns(value, 0, &time_ns) == 0 &&
                 nvmepower_watch_options_set_time_ns(trial, time_ns) == 0;

    (void)request;
    nvmepower_watch_options_free(trial);
    return valid;
}

static const struct option_spec own_options[] = {
    {.name = "time",
     .value_name = "DURATION",
     .help = "how long to watch (default 1min)",
     .expects = "a duration from 1ms to 720h, such as 90s or 2h",
     .apply = set_time},
    {.name = "drive",
     .value_name = "FILE",
     .is_input = true,
     .help = "name the states from this saved report of the drive",
     .expects = "a saved report, such as the output of smartctl -i -c",
     .text = &drive_path},
    {0},
};

static int call(const struct request *request, struct nvmepower_result **result)
{
    struct nvmepower_watch_options *options = must_have(nvmepower_watch_options_new());

    if (time_ns)
        nvmepower_watch_options_set_time_ns(options, time_ns);
    if (drive_path)
        must_have(nvmepower_watch_options_set_drive_path(options, drive_path) == 0 ? options
                                                                                   : NULL);

    int error = nvmepower_watch(request->context, request->target, options, result);
    nvmepower_watch_options_free(options);
    return error;
}

const struct command watch_command = {
    .name = "watch",
    .operands = "[TARGET]",
    .summary = "see a drive's idle gaps, and which processes wake it",
    .description =
        "Looks on without touching the drive. It shows the idle gaps, an estimate of the time in "
        "each state, and who sends commands, SMART and temperature polls included. Ctrl-C ends it "
        "early with a full result. Without root it sees only block statistics. TARGET may be left "
        "out where there is one drive.",
    .examples = {"nvmepower watch sim:p31", "sudo nvmepower watch",
                 "sudo nvmepower watch /dev/nvme0 --time 2h --drive smartctl.txt -o watch.json"},
    .options = {own_options, output_options},
    .whole_machine = true,
    .changes = true,
    .call = call,
    .print = print_watch,
};
