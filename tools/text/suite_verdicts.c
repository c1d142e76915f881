/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "text/suite_verdicts.h"

#include <stdio.h>

#include "text/document.h"
#include "text/suite_table.h"

static struct text hour_verdict_in(const struct nvmepower_value *row, const char *key)
{
    (void)key;
    if (!nvmepower_value_is_true(row, "kept_up"))
        return text_printf("fell behind");
    if (!nvmepower_value_get(row, "passed"))
        return text_printf("unfinished");
    return text_printf("%s", flag_at(row, "passed", "pass", "fail"));
}

static struct text multiple_in(const struct nvmepower_value *row, const char *key)
{
    return nvmepower_value_get(row, key) ? text_printf("%gx", number_at(row, key))
                                         : text_printf(MISSING);
}

static struct text percent_in(const struct nvmepower_value *row, const char *key)
{
    return nvmepower_value_get(row, key) ? text_printf("%.3f", number_at(row, key))
                                         : text_printf(MISSING);
}

void print_act_summary(const struct nvmepower_value *summary)
{
    static const struct row_column columns[] = {
        {"LOAD", NULL, "multiple", multiple_in},
        {"HOUR", NULL, "hour", whole_at},
        {"OVER 1 ms", "%", "over_1ms_percent", percent_in},
        {"OVER 8 ms", "%", "over_8ms_percent", percent_in},
        {"OVER 64 ms", "%", "over_64ms_percent", percent_in},
        {"POWER", "W", "mean_power_w", NULL},
        {"VERDICT", NULL, "kept_up", hour_verdict_in},
        {0},
    };

    print_summary_rows(summary, columns, NULL);
    print_finding("Limits", text_printf("under 5%%, 1%% and 0.1%% of the small reads"));
    if (nvmepower_value_get(summary, "score"))
        print_finding("Score", multiple_in(summary, "score"));
    else
        print_finding("Score", text_printf("%s", nvmepower_value_get(summary, "passed")
                                                     ? "FAIL: no load passed"
                                                     : "no load has passed so far"));
}

static struct text format_retention_verdict(const struct nvmepower_value *summary)
{
    if (number_at(summary, "wrong_reads") > 0 && !nvmepower_value_get(summary, "passed"))
        return text_printf("not judged: the known pattern is not there");
    if (number_at(summary, "wrong_reads") > 0)
        return text_printf("FAIL: %s reads did not return what was written",
                           whole_at(summary, "wrong_reads").s);
    return text_printf("%s", nvmepower_value_is_true(summary, "passed")
                                 ? "pass: every read returned what was written"
                                 : "no wrong read so far");
}

void print_retention_summary(const struct nvmepower_value *summary)
{
    static const struct row_column columns[] = {
        {"READ", NULL, NULL, NULL},
        {"MB/s", NULL, "mb_per_s", NULL},
        {"MEDIAN", "us", "median_latency_us", NULL},
        {"P99", "us", "p99_latency_us", NULL},
        {"P99.99", "us", "p99_99_latency_us", NULL},
        {"MAX", "us", "max_latency_us", NULL},
        {"OVER", "100 ms", "over_100ms", whole_at},
        {"WRONG", NULL, "wrong_reads", whole_at},
        {0},
    };
    static const char *const labels[] = {"now", "first day"};
    const struct nvmepower_value *rows[] = {nvmepower_value_get(summary, "rows.0"),
                                            nvmepower_value_get(summary, "first_day")};

    print_labelled_rows(rows, labels, rows[1] ? 2 : 1, columns);
    print_finding("Data", format_retention_verdict(summary));
}
