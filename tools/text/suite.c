/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "text/suite.h"

#include <math.h>
#include <stdio.h>

#include "text/document.h"
#include "text/suite_curves.h"
#include "text/suite_table.h"
#include "text/suite_verdicts.h"
#include "text/terminal.h"

// clang-format off
#define WORK {"WORK", NULL, "name", work_in}
#define SPEED {"MB/s", NULL, "mb_per_s", NULL}
#define IOPS {"IOPS", NULL, "iops", NULL}
#define POWER {"POWER", "W", "mean_power_w", NULL}
#define SPEED_PER_W {"MB/s", "per W", "mb_per_s_per_w", NULL}
#define IOPS_PER_W {"kIOPS", "per W", "kiops_per_w", NULL}
#define ENERGY {"ENERGY", "J/GB", "j_per_gb", NULL}
#define MEAN {"MEAN", "us", "mean_latency_us", NULL}
#define P99 {"P99", "us", "p99_latency_us", NULL}
#define P99_99 {"P99.99", "us", "p99_99_latency_us", NULL}
#define FIGURES SPEED, IOPS, POWER, SPEED_PER_W, IOPS_PER_W, MEAN, P99, P99_99
// clang-format on

static void print_table(const struct nvmepower_value *summary)
{
    static const struct row_column columns[] = {WORK,        SPEED, IOPS, POWER,
                                                SPEED_PER_W, MEAN,  P99,  {0}};

    print_summary_rows(summary, columns, "mean");
}

static void print_peak(const struct nvmepower_value *summary, struct text from)
{
    if (nvmepower_value_count(summary, "rows") > 1)
        print_finding("Peak", text_printf("%s MB/s, and 95%% of that from %s",
                                          figure_in(summary, "peak.mb_per_s").s, from.s));
}

static void print_depth(const struct nvmepower_value *summary)
{
    static const struct row_column columns[] = {
        {"QD", NULL, "total_depth", whole_at}, FIGURES, {0}};

    print_summary_rows(summary, columns, "1,2,4");
    print_peak(summary, text_printf("QD%s", whole_at(summary, "near_peak_depth").s));
}

static void print_mix(const struct nvmepower_value *summary)
{
    static const struct row_column columns[] = {
        {"READS", "%", "read_percent", whole_at}, FIGURES, {0}};
    struct text headline = text_printf("%s IOPS", figure_in(summary, "mix_70_30.iops").s);

    print_summary_rows(summary, columns, "mean");
    if (nvmepower_value_get(summary, "mix_70_30.kiops_per_w"))
        text_join(&headline, ", ",
                  text_printf("%s kIOPS/W", figure_in(summary, "mix_70_30.kiops_per_w").s).s);
    if (nvmepower_value_get(summary, "mix_70_30"))
        print_finding("70% reads", headline);
}

static void print_block_size(const struct nvmepower_value *summary)
{
    static const struct row_column columns[] = {
        {"BLOCK", NULL, "block_bytes", size_in}, FIGURES, {0}};

    print_summary_rows(summary, columns, NULL);
    print_peak(summary, size_in(summary, "near_peak_block_bytes"));
}

static void print_span(const struct nvmepower_value *summary)
{
    static const struct row_column columns[] = {
        {"SPAN", NULL, "span_bytes", size_in}, FIGURES, {0}};

    print_summary_rows(summary, columns, NULL);
    print_finding("Peak", text_printf("95%% of it up to %s; %s%% at the widest span",
                                      size_in(summary, "near_peak_span_bytes").s,
                                      whole_at(summary, "widest_span_percent").s));
}

static struct text kept_up_in(const struct nvmepower_value *row, const char *key)
{
    return text_printf("%s", flag_at(row, key, "yes", "no"));
}

static void print_rate(const struct nvmepower_value *summary)
{
    static const struct row_column columns[] = {
        {"LOAD", "IOPS", "rate_iops", NULL},
        {"DONE", "IOPS", "iops", NULL},
        POWER,
        IOPS_PER_W,
        MEAN,
        P99,
        P99_99,
        {"KEPT UP", NULL, "kept_up", kept_up_in},
        {0},
    };

    print_summary_rows(summary, columns, NULL);
    if (nvmepower_value_get(summary, "highest_rate_iops"))
        print_finding("Kept up",
                      text_printf("to %s IOPS", figure_in(summary, "highest_rate_iops").s));
}

static struct text state_in(const struct nvmepower_value *row, const char *key)
{
    struct text text = {0};

    (void)key;
    if (nvmepower_value_get(row, "ps"))
        text = ps_at(row, "ps");
    if (nvmepower_value_get(row, "link_generation"))
        text_join(&text, " ", text_printf("Gen%s", whole_at(row, "link_generation").s).s);
    return text_printf("%s", or_missing(text.s));
}

static struct text claim_in(const struct nvmepower_value *row, const char *key)
{
    return text_printf("%s", flag_at(row, key, "over", "within"));
}

static void print_states(const struct nvmepower_value *summary)
{
    static const struct row_column columns[] = {
        {"STATE", NULL, "name", state_in},
        SPEED,
        POWER,
        SPEED_PER_W,
        {"WORST 1 s", "W", "max_1s_power_w", NULL},
        {"CLAIMED", "W", "claimed_max_power_w", NULL},
        {"CLAIM", NULL, "power_over_claim", claim_in},
        {0},
    };

    print_summary_rows(summary, columns, NULL);
}

static void print_change(const struct nvmepower_value *summary, const char *label, const char *key,
                         const char *when)
{
    if (nvmepower_value_get(summary, key))
        print_finding(label, text_printf("%+.1f%% %s", number_at(summary, key), when));
}

static void print_trim(const struct nvmepower_value *summary)
{
    static const struct row_column columns[] = {WORK, SPEED, IOPS, POWER, MEAN, P99, {0}};

    print_summary_rows(summary, columns, NULL);
    print_change(summary, "Write speed", "speed_change_percent", "after the trim");
}

static void print_wear(const struct nvmepower_value *summary)
{
    static const struct row_column columns[] = {
        {"DRIVE", "writes", "drive_writes", NULL}, SPEED, POWER, ENERGY, MEAN, P99, {0}};

    print_summary_rows(summary, columns, "mean");
    print_change(summary, "Speed", "speed_change_percent", "from the second pass to the last");
    print_change(summary, "Energy", "energy_change_percent", "from the second pass to the last");
}

static void print_replay(const struct nvmepower_value *summary)
{
    static const struct row_column columns[] = {
        SPEED,
        {"READ MEAN", "us", "read_mean_latency_us", NULL},
        {"READ P99", "us", "read_p99_latency_us", NULL},
        {"WRITE MEAN", "us", "write_mean_latency_us", NULL},
        {"WRITE P99", "us", "write_p99_latency_us", NULL},
        POWER,
        {"ENERGY", "Wh", "energy_wh", NULL},
        {0},
    };

    print_summary_rows(summary, columns, NULL);
}

static void print_rounds(const struct nvmepower_value *summary)
{
    bool is_latency = number_at(summary, "rows.0.total_depth") == 1;
    bool is_sequential =
        text_is(summary, "rows.0.pattern", "read") || text_is(summary, "rows.0.pattern", "write");

    print_finding(nvmepower_value_is_true(summary, "steady") ? "Steady" : "NOT STEADY",
                  text_printf("means of rounds %s to %s; columns are read/write mixes",
                              whole_at(summary, "first_round").s,
                              whole_at(summary, "last_round").s));
    if (is_latency) {
        print_summary_grid(summary, "mean_latency_us", text_printf("MEAN %s", microseconds()).s);
        print_summary_grid(summary, "max_latency_us", text_printf("MAX %s", microseconds()).s);
    } else if (is_sequential) {
        print_summary_grid(summary, "mb_per_s", "MB/s");
        print_summary_grid(summary, "mb_per_s_per_w", "MB/s/W");
    } else {
        print_summary_grid(summary, "iops", "IOPS");
        print_summary_grid(summary, "kiops_per_w", "kIOPS/W");
    }
}

static const struct {
    const char *analysis;
    void (*print)(const struct nvmepower_value *summary);
} printers[] = {
    {"table", print_table},
    {"depth", print_depth},
    {"mix", print_mix},
    {"block-size", print_block_size},
    {"span", print_span},
    {"rate", print_rate},
    {"states", print_states},
    {"trim", print_trim},
    {"wear", print_wear},
    {"replay", print_replay},
    {"rounds", print_rounds},
    {"fill", print_fill_summary},
    {"thermal", print_thermal_summary},
    {"saturation", print_saturation_summary},
    {"act", print_act_summary},
    {"retention", print_retention_summary},
};

static void print_disturbance(const struct nvmepower_value *summary)
{
    size_t count = nvmepower_value_count(summary, "rows"), disturbed = 0;

    for (size_t i = 0; i < count; i++)
        disturbed += nvmepower_value_is_true(nvmepower_value_at(summary, "rows", i), "disturbed");
    if (disturbed)
        print_finding(
            "Disturbed",
            text_printf("%zu of %zu rows, by other I/O, a suspend or a reset", disturbed, count));
}

/* The highest of the rows' figures; NAN if no row has one. */
static double highest_in_rows(const struct nvmepower_value *summary, const char *key)
{
    const struct nvmepower_value *row;
    double highest = NAN;

    for (size_t i = 0; (row = nvmepower_value_at(summary, "rows", i)); i++)
        highest = fmax(highest, number_at(row, key));
    return highest;
}

/* What a reader must know to take the table's figures for what they are. */
static void print_caveats(const struct nvmepower_value *summary)
{
    double blank_percent = highest_in_rows(summary, "blank_percent");

    if (highest_in_rows(summary, "duty") > 0)
        print_finding("Bursts",
                      text_printf("speeds are those within the bursts%s",
                                  highest_in_rows(summary, "mean_power_w") > 0
                                      ? ", but power and efficiency include the rests between "
                                        "them, so MB/s per W is less than MB/s over power"
                                      : ""));
    if (blank_percent > 1)
        print_finding("Blank",
                      text_printf("up to %.0f%% of a row's reads found no data", blank_percent));
    print_disturbance(summary);
}

/* A part without a figure may still have prepared, or erased, the target. */
static bool has_begun(const struct nvmepower_value *document, const struct nvmepower_value *part)
{
    const struct nvmepower_value *step;
    const char *name = text_at(part, "name");

    for (size_t i = 0; name && (step = nvmepower_value_at(document, "steps", i)); i++)
        if (text_is(step, "part", name))
            return true;
    return text_at(part, "purge") != NULL;
}

static void print_part(const struct nvmepower_value *document, const struct nvmepower_value *part)
{
    const struct nvmepower_value *summary = nvmepower_value_get(part, "summary");
    const char *title = text_at(part, "title") ? text_at(part, "title") : text_at(part, "name");
    struct text status = {0};

    printf("\n%s%s%s\n", style_on(STYLE_BOLD), or_missing(title), style_off(STYLE_BOLD));
    if (text_is(part, "status", "skipped"))
        status = text_printf("Left out");
    else if (!text_is(part, "status", "done"))
        status =
            text_printf("%s", summary || has_begun(document, part) ? "Not finished" : "Not run");
    text_join(&status, ": ", text_at(part, "reason"));
    if (*status.s)
        print_wrapped("", status.s);
    for (size_t i = 0; summary && i < sizeof(printers) / sizeof(printers[0]); i++)
        if (text_is(part, "analysis", printers[i].analysis))
            printers[i].print(summary);
    print_caveats(summary);
}

void print_suite_results(const struct nvmepower_value *document)
{
    for (size_t i = 0; i < nvmepower_value_count(document, "parts"); i++)
        print_part(document, nvmepower_value_at(document, "parts", i));
}
