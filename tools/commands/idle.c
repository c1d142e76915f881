/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <string.h>
#include <strings.h>

#include "command.h"
#include "idle_text.h"

#define NS_PER_MS 1000000

static bool set_dwell(struct request *request, const char *value)
{
    uint64_t dwell_ns;

    return nvmepower_parse_duration_ns(value, 0, &dwell_ns) == 0 &&
           nvmepower_settings_set_dwell_ms(request->settings, dwell_ns / NS_PER_MS) == 0;
}

static bool apply_shared(const struct option_spec *group, const char *name, struct request *request,
                         const char *value)
{
    for (const struct option_spec *option = group; option->name; option++)
        if (strcmp(option->name, name) == 0)
            return option->apply(request, value);
    return false;
}

static bool set_ps(struct request *request, const char *value)
{
    return apply_shared(measurement_options, "ps", request, value);
}

static bool set_seed(struct request *request, const char *value)
{
    return apply_shared(measurement_options, "seed", request, value);
}

static bool set_profile(struct request *request, const char *value)
{
    return strcasecmp(value, "current") != 0 &&
           apply_shared(profile_options, "profile", request, value);
}

/* Not the shared groups: --samples would mean nothing here, and --profile has another default. */
static const struct option_spec own_options[] = {
    {.name = "dwell",
     .value_name = "TIME",
     .help = "how long to hold each state and profile (default 5s)",
     .expects = "a time from 100ms to 24h, such as 5s or 2min",
     .apply = set_dwell},
    {.name = "ps",
     .value_name = "STATES",
     .help = "only these states, such as 4 or 0,3-4; may be repeated",
     .expects = "states from 0 to 31, such as 4, PS4 or 0,3-4",
     .apply = set_ps},
    {.name = "profile",
     .value_name = "NAME",
     .help = "only this profile, with the states held under its link settings: 'active' (APST and "
             "ASPM off), 'desktop' (APST and L1) or 'laptop' (also L1.2); the default is 'all'",
     .expects = "'active', 'desktop', 'laptop' or 'all'",
     .apply = set_profile},
    {.name = "seed",
     .value_name = "N",
     .help = "repeat the gaps and blocks of an earlier run",
     .expects = "a whole number below 2^53",
     .apply = set_seed},
    {0},
};

static int call(const struct request *request, struct nvmepower_result **result)
{
    nvmepower_settings_set_force(request->settings, request->force);
    return nvmepower_idle(request->device, request->settings, result);
}

const struct command idle_command = {
    .name = "idle",
    .operands = "TARGET",
    .summary = "idle power in each state and profile, and when sleep pays",
    .description = "Holds each power state and then each idle profile, and gives the settled power "
                   "beside the drive's claim, the energy of one sleep and wake, and the break-even "
                   "idle time. With no meter, save the run with -o while any meter records, and "
                   "give both files to 'nvmepower energy LOG --run FILE'. It only reads, and puts "
                   "every setting back.",
    .examples = {"nvmepower idle sim:p31", "sudo nvmepower idle /dev/nvme0 -o run.json",
                 "sudo nvmepower idle /dev/nvme0 --meter rapl --dwell 30s"},
    .options = {own_options, meter_options, force_options, output_options},
    .changes = true,
    .call = call,
    .print = print_idle,
};
