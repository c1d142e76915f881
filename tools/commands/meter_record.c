/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <nvmepower/meter.h>

#include "command.h"
#include "messages.h"
#include "text/document.h"
#include "text/energy.h"

#define LONGEST_NS (UINT64_C(720) * 3600 * 1000 * 1000 * 1000)

static const char *spec;
static const char *log_path;
static uint64_t time_ns;
static uint64_t baseline_ns;
static bool baseline_given;

static bool set_meter(struct request *request, const char *value)
{
    (void)request;
    spec = value;
    return *value && *value != '-';
}

static bool set_time(struct request *request, const char *value)
{
    (void)request;
    return nvmepower_parse_duration_ns(value, 0, &time_ns) == 0 && time_ns && time_ns <= LONGEST_NS;
}

static bool set_baseline(struct request *request, const char *value)
{
    (void)request;
    baseline_given = true;
    baseline_ns = 0;
    return strcmp(value, "0") == 0 ||
           (nvmepower_parse_duration_ns(value, 0, &baseline_ns) == 0 && baseline_ns <= LONGEST_NS);
}

static bool set_log(struct request *request, const char *value)
{
    (void)request;
    log_path = value;
    return *value && *value != '-';
}

static const struct option_spec own_options[] = {
    {.name = "meter",
     .value_name = "SPEC",
     .choices = METER_KINDS,
     .help = "the meter; `nvmepower meter list` shows the kinds",
     .expects = "a meter, such as rapl or qis:HOST",
     .apply = set_meter},
    {.name = "time",
     .value_name = "DURATION",
     .help = "stop after this long, and end COMMAND if it is still running",
     .expects = "a duration up to 720h, such as 30s",
     .apply = set_time},
    {.name = "baseline",
     .value_name = "DURATION",
     .help = "first measure this long without COMMAND, and give the difference (default: 5s for a "
             "whole-system meter with a COMMAND; 0 for none)",
     .expects = "a duration such as 10s, or 0",
     .apply = set_baseline},
    {.name = "log",
     .value_name = "FILE",
     .help = "save the samples as CSV, which `nvmepower energy` reads",
     .expects = "a file name, such as power.csv",
     .apply = set_log},
    {0},
};

static bool check(const struct request *request)
{
    if (!spec)
        return refuse("meter record needs --meter SPEC; `nvmepower meter list` shows the kinds");
    if (request->program && !request->program[0])
        return refuse("nothing follows '--'; add the command to run, or leave it out");
    if (request->target && strncmp(request->target, "sim:", 4) != 0 &&
        !strchr(request->target, '/'))
        return refuse("'%s' is no drive; write one as /dev/nvme0, and put '--' before a command",
                      request->target);
    if (log_path && request->output_path && strcmp(log_path, request->output_path) == 0)
        return refuse("--log and --output both name %s; give each a file", log_path);
    return true;
}

static int call(const struct request *request, struct nvmepower_result **result)
{
    struct nvmepower_meter_options *options = must_have(nvmepower_meter_options_new());
    unsigned flags = request->overwrite ? NVMEPOWER_SAVE_OVERWRITE : 0;
    int output_fd = request->json ? STDERR_FILENO : -1;

    /* The values were checked as they were read, so only memory can fail. */
    if ((time_ns && nvmepower_meter_options_set_time_ns(options, time_ns)) ||
        (baseline_given && nvmepower_meter_options_set_baseline_ns(options, baseline_ns)) ||
        (log_path && nvmepower_meter_options_set_log_path(options, log_path, flags)) ||
        (request->program &&
         nvmepower_meter_options_set_command(options, request->program, output_fd)))
        must_have(NULL);
    if (!time_ns && !request->program && isatty(STDERR_FILENO))
        fputs("Ctrl-C ends the recording.\n", stderr);

    int error = nvmepower_meter_record(request->context, request->target, spec, options, result);
    nvmepower_meter_options_free(options);
    return error;
}

static void print_application(const struct nvmepower_value *document)
{
    double duration_s = number_at(document, "application.duration_s");
    double status = number_at(document, "application.exit_status");
    double signal = number_at(document, "application.signal");

    if (!isnan(status))
        print_field("Command", text_printf("exit status %.0f after %.3f s", status, duration_s).s);
    else if (!isnan(signal))
        print_field("Command",
                    text_printf("ended by signal %.0f after %.3f s%s", signal, duration_s,
                                text_is(document, "ended_by", "time") ? " (--time)" : "")
                        .s);
}

static void print_baseline(const struct nvmepower_value *document)
{
    double above_w = number_at(document, "above_baseline.mean_power_w");

    if (isnan(above_w))
        return;
    print_field("Baseline",
                text_printf("%s over %.3g s",
                            format_power(number_at(document, "baseline.mean_power_w")).s,
                            number_at(document, "baseline.duration_s"))
                    .s);
    print_field("Above baseline",
                text_printf("%s%s, %+.4g J", above_w < 0 ? "-" : "+", format_power(fabs(above_w)).s,
                            number_at(document, "above_baseline.energy_j"))
                    .s);
}

static void print(const struct nvmepower_value *document)
{
    print_simulated_label(document);
    print_application(document);
    print_baseline(document);
    print_field("Log", text_at(document, "log"));
    if (!isnan(number_at(document, "energy_j")))
        print_energy_summary(document);
}

const struct command meter_record_command = {
    .name = "meter record",
    .operands = "[TARGET] [-- COMMAND...]",
    .summary = "the energy of an application, or of a stretch of time",
    .description = "Samples a live meter until COMMAND exits, the time is up or you press Ctrl-C, "
                   "and gives the mean power and the energy. Only the meters 'drive' and 'sim' "
                   "need a TARGET. Options go before '--'. With --json, COMMAND's output goes to "
                   "standard error.",
    .examples = {"nvmepower meter record sim:p31 --meter sim --time 10s",
                 "sudo nvmepower meter record --meter rapl -- make",
                 "nvmepower meter record --meter qis:localhost --log power.csv"},
    .options = {own_options, output_options},
    .whole_machine = true,
    .changes = true,
    .check = check,
    .call = call,
    .print = print,
};
