/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <nvmepower/tune.h>

#include "command.h"
#include "messages.h"
#include "text/tune.h"

static struct nvmepower_tune_options *given;
static const char *gaps;
static bool rule_only, boot_options_only;

static void free_options(void)
{
    nvmepower_tune_options_free(given);
}

static struct nvmepower_tune_options *options(void)
{
    if (!given) {
        given = must_have(nvmepower_tune_options_new());
        atexit(free_options);
    }
    return given;
}

static bool set_gaps(struct request *request, const char *value)
{
    bool is_first = !gaps;

    (void)request;
    gaps = value;
    return is_first && *value;
}

static bool add_costs(struct request *request, const char *value)
{
    (void)request;
    return nvmepower_tune_options_add_costs_path(options(), value) == 0;
}

static bool set_duration(int (*set)(struct nvmepower_tune_options *, enum nvmepower_supply,
                                    uint64_t),
                         enum nvmepower_supply supply, const char *value)
{
    uint64_t duration_ns = 0;

    return (strcmp(value, "0") == 0 || nvmepower_parse_duration_ns(value, 0, &duration_ns) == 0) &&
           set(options(), supply, duration_ns) == 0;
}

static bool set_budget(struct request *request, const char *value)
{
    (void)request;
    return set_duration(nvmepower_tune_options_set_budget_ns, NVMEPOWER_SUPPLY_BATTERY, value);
}

static bool set_hourly_budget(struct request *request, const char *value)
{
    (void)request;
    return set_duration(nvmepower_tune_options_set_hourly_budget_ns, NVMEPOWER_SUPPLY_BATTERY,
                        value);
}

static bool set_ac_budget(struct request *request, const char *value)
{
    (void)request;
    return set_duration(nvmepower_tune_options_set_budget_ns, NVMEPOWER_SUPPLY_AC, value);
}

static bool set_ac_hourly_budget(struct request *request, const char *value)
{
    (void)request;
    return set_duration(nvmepower_tune_options_set_hourly_budget_ns, NVMEPOWER_SUPPLY_AC, value);
}

/* A number, with or without its unit; 0 for anything else. */
static double parse_quantity(const char *text, const char *unit)
{
    char *end;
    double number = strtod(text, &end);

    end += strspn(end, " ");
    return !*end || strcasecmp(end, unit) == 0 ? number : 0;
}

static bool set_battery(struct request *request, const char *value)
{
    (void)request;
    return nvmepower_tune_options_set_battery_wh(options(), parse_quantity(value, "Wh")) == 0;
}

static bool set_system_power(struct request *request, const char *value)
{
    (void)request;
    return nvmepower_tune_options_set_system_power_w(options(), parse_quantity(value, "W")) == 0;
}

static bool set_select(struct request *request, const char *value)
{
    (void)request;
    return nvmepower_tune_options_set_select(options(), value) == 0;
}

static bool set_waits(struct request *request, const char *value)
{
    bool as_fio = strcmp(value, "fio") == 0;

    (void)request;
    return (as_fio || strcmp(value, "manual") == 0) &&
           nvmepower_tune_options_set_waits(options(), as_fio ? NVMEPOWER_REPLAY_WAITS_FIO
                                                              : NVMEPOWER_REPLAY_WAITS_MANUAL) == 0;
}

static const struct option_spec own_options[] = {
    {.name = "gaps",
     .value_name = "GAPS",
     .is_input = true,
     .help = "idle gaps: a saved watch, a fio or blkparse trace, or synthetic:office",
     .expects = "one file, or synthetic:office",
     .apply = set_gaps},
    {.name = "costs",
     .value_name = "FILE",
     .is_input = true,
     .help = "a saved idle, wake-latency or entry-latency result; may be repeated",
     .expects = "a saved result, up to 16 times",
     .apply = add_costs},
    {.name = "budget",
     .value_name = "DURATION",
     .help = "the longest that one command may wait for the drive to wake (default 100ms)",
     .expects = "a duration with its unit, such as 10ms",
     .apply = set_budget},
    {.name = "hourly-budget",
     .value_name = "DURATION",
     .help = "the most that those waits may add up to in an hour (default 36s)",
     .expects = "a duration with its unit, such as 5s",
     .apply = set_hourly_budget},
    {.name = "ac-budget",
     .value_name = "DURATION",
     .help = "--budget on AC (default 15ms, or --budget if less)",
     .expects = "a duration with its unit, such as 2ms",
     .apply = set_ac_budget},
    {.name = "ac-hourly-budget",
     .value_name = "DURATION",
     .help = "--hourly-budget on AC (default 3.6s, or --hourly-budget if less)",
     .expects = "a duration with its unit, such as 1s",
     .apply = set_ac_hourly_budget},
    {.name = "battery-wh",
     .value_name = "N",
     .help = "the battery's size (default: this machine's, or 50)",
     .expects = "watt-hours from 1 to 10000, such as 57.5",
     .apply = set_battery},
    {.name = "system-power",
     .value_name = "WATTS",
     .help = "the whole machine's mean draw on battery (default 6)",
     .expects = "watts from 0.1 to 10000, such as 4.5",
     .apply = set_system_power},
    {.name = "select",
     .value_name = "NAME",
     .help = "of a trace with several, take this file (fio) or MAJOR,MINOR (blkparse)",
     .expects = "a file or device as the trace names it, such as 259,0",
     .apply = set_select},
    {.name = "waits",
     .value_name = "MEANING",
     .choices = "fio manual",
     .help = "what 'wait' means in a version 2 fio log, as for replay",
     .expects = "fio or manual",
     .apply = set_waits},
    {.name = "udev-rule", .help = "print only the udev rule", .flag = &rule_only},
    {.name = "boot-options",
     .help = "print only the module options and the kernel's command line",
     .flag = &boot_options_only},
    {0},
};

static bool check(const struct request *request)
{
    if (rule_only + boot_options_only + request->json > 1)
        return refuse("--udev-rule, --boot-options and --json each take standard output; give "
                      "one. The JSON has the others too");
    return gaps || refuse("tune needs --gaps: record usual work with `sudo nvmepower watch --time "
                          "1h -o watch.json` and give that file, or try --gaps synthetic:office");
}

static int call(const struct request *request, struct nvmepower_result **result)
{
    return nvmepower_tune(request->device, gaps, given, result);
}

static void print(const struct nvmepower_value *document)
{
    if (rule_only)
        print_tune_rule(document);
    else if (boot_options_only)
        print_tune_boot_options(document);
    else
        print_tune(document);
}

const struct command tune_command = {
    .name = "tune",
    .operands = "TARGET",
    .summary = "compare APST policies on your idle gaps, and find the best",
    .description =
        "Predicts the power and the waiting under Linux's default, the Windows policies, and the "
        "best timers within a latency budget, for AC and for battery. It applies nothing: "
        "--udev-rule or --boot-options prints the settings. Costs are the drive's claims unless "
        "--costs gives measured ones. TARGET may be a saved report.",
    .examples = {"nvmepower tune sim:p31 --gaps synthetic:office",
                 "nvmepower tune smartctl.txt --gaps watch.json --budget 10ms",
                 "sudo nvmepower tune /dev/nvme0 --gaps watch.json --costs idle.json"},
    .options = {own_options, output_options},
    .check = check,
    .call = call,
    .print = print,
};
