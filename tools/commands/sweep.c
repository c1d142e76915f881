/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <string.h>

#include "command.h"
#include "sweep_text.h"

#define NS_PER_MS 1000000

static bool set_max_idle(struct request *request, const char *value)
{
    uint64_t idle_ns;

    return nvmepower_parse_duration_ns(value, NS_PER_MS, &idle_ns) == 0 &&
           nvmepower_settings_set_max_idle_ms(request->settings, idle_ns / NS_PER_MS) == 0;
}

static bool apply_shared(const char *name, struct request *request, const char *value)
{
    for (const struct option_spec *option = measurement_options; option->name; option++)
        if (strcmp(option->name, name) == 0)
            return option->apply(request, value);
    return false;
}

static bool set_samples(struct request *request, const char *value)
{
    return apply_shared("samples", request, value);
}

static bool set_seed(struct request *request, const char *value)
{
    return apply_shared("seed", request, value);
}

static const struct option_spec own_options[] = {
    {.name = "max-idle",
     .value_name = "TIME",
     .help = "the longest gap (default: past the table's last timer, and at least 3s)",
     .expects = "a time from 10ms to 600s, such as 500ms or 10s",
     .apply = set_max_idle},
    {.name = "samples",
     .value_name = "N",
     .help = "at least this many reads after each step, however long they take",
     .expects = "a whole number from 1 to 100000",
     .apply = set_samples},
    {.name = "seed",
     .value_name = "N",
     .help = "fix the order of trials, the gaps and the blocks",
     .expects = "a whole number below 2^53",
     .apply = set_seed},
    {0},
};

static int call(const struct request *request, struct nvmepower_result **result)
{
    nvmepower_settings_set_force(request->settings, request->force);
    return nvmepower_sweep(request->device, request->settings, result);
}

const struct command sweep_command = {
    .name = "sweep",
    .operands = "TARGET",
    .summary = "whether the drive falls asleep by itself, and when",
    .description = "Times reads after idle gaps of many lengths under the APST table in force. "
                   "Latency steps up where the drive falls asleep, and each step's time and cost "
                   "are set beside the table. It only reads, puts every setting back, and takes at "
                   "most 2 minutes under Linux's default table. It exits 1 if the drive sleeps "
                   "differently or never.",
    .examples = {"nvmepower sweep sim:sn770", "sudo nvmepower sweep /dev/nvme0",
                 "sudo nvmepower sweep /dev/nvme0 --profile all -o sweep.json",
                 "nvmepower sweep sim:dawdler --max-idle 1s --json"},
    .options = {own_options, profile_options, meter_options, force_options, output_options},
    .changes = true,
    .call = call,
    .print = print_sweep,
};
