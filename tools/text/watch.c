/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "text/watch.h"

#include <math.h>
#include <stdio.h>

#include "text/document.h"
#include "text/table.h"

#define BAR_WIDTH 30
#define MAX_SOURCE_ROWS 20

static struct text format_time(double time_s)
{
    if (isnan(time_s))
        return text_printf(MISSING);
    if (time_s >= 7200)
        return text_printf("%.1f h", time_s / 3600);
    if (time_s >= 120)
        return text_printf("%.1f min", time_s / 60);
    if (time_s >= 0.9995)
        return text_printf("%.*f s", time_s < 9.995 ? 2 : 1, time_s);
    return text_printf("%.*f ms", time_s > 0 && time_s < 0.01 ? 1 : 0, time_s * 1e3);
}

static struct text format_share(double fraction)
{
    return isnan(fraction) ? text_printf(MISSING) : text_printf("%.1f%%", 100 * fraction);
}

static struct text format_bar(double fraction)
{
    struct text bar = {0};

    for (int i = 0; i < fraction * BAR_WIDTH - 0.05; i++)
        text_join(&bar, "", glyph("█", "#"));
    return bar;
}

static void print_summary(const struct nvmepower_value *document)
{
    struct text activity = text_printf("%s; busy for %s", whole_at(document, "commands").s,
                                       format_time(number_at(document, "busy_s")).s);

    print_field("Watched",
                text_printf("%s, by %s%s", format_time(number_at(document, "duration_s")).s,
                            text_is(document, "method", "tracepoints")
                                ? "tracepoints"
                                : "block statistics (no admin commands or processes)",
                            text_is(document, "ended_by", "time") ? "" : "; ended early")
                    .s);
    print_field("Commands", activity.s);
    if (nvmepower_value_get(document, "wakes"))
        print_field("Wakes", text_printf("%s (estimate)", whole_at(document, "wakes").s).s);
    if (number_at(document, "suspended_s") > 0)
        print_field("Suspended", format_time(number_at(document, "suspended_s")).s);
    if (number_at(document, "unobserved_s") > 0)
        print_field("Not seen", format_time(number_at(document, "unobserved_s")).s);
}

static struct text format_bin(const struct nvmepower_value *bin)
{
    double from_us = number_at(bin, "from_us"), to_us = number_at(bin, "to_us");

    if (from_us == 0)
        return text_printf("under %s", format_duration(to_us).s);
    if (isnan(to_us))
        return text_printf("over %s", format_duration(from_us).s);
    return text_printf("%s .. %s", format_duration(from_us).s, format_duration(to_us).s);
}

static void add_gap_row(struct table *table, const char *label, double count, double time_s,
                        double duration_s)
{
    table_add(table, label);
    table_add(table, format_whole(count).s);
    table_add(table, format_time(time_s).s);
    table_add(table, format_bar(time_s / duration_s).s);
}

static void print_gaps(const struct nvmepower_value *document)
{
    static const struct column columns[] = {
        {"IDLE GAP", ALIGN_RIGHT, NULL},
        {"COUNT", ALIGN_RIGHT, NULL},
        {"TIME", ALIGN_RIGHT, NULL},
        {"SHARE OF THE WATCH", ALIGN_LEFT, NULL},
        {0},
    };
    struct table table = table_new(columns);
    double duration_s = number_at(document, "duration_s");
    double left = number_at(document, "gaps.count"), seen = 0;
    const struct nvmepower_value *bin;

    for (size_t i = 0; seen < left && (bin = nvmepower_value_at(document, "gaps.histogram", i));
         i++) {
        seen += number_at(bin, "count");
        if (seen > 0)
            add_gap_row(&table, format_bin(bin).s, number_at(bin, "count"),
                        number_at(bin, "total_s"), duration_s);
    }
    add_gap_row(&table, "idle at the end", NAN, number_at(document, "gaps.open_us") / 1e6,
                duration_s);
    putchar('\n');
    table_finish(&table);
}

static const char *explain_basis(const struct nvmepower_value *estimate)
{
    if (text_is(estimate, "basis", "apst-off"))
        return "The kernel has APST off for this drive, or the drive lacks it, so no gap lets it "
               "sleep.";
    if (text_is(estimate, "basis", "unknown"))
        return "No estimate of the time in each state: this kernel's timers depend on the drive's "
               "latencies. Give --drive FILE, a saved `smartctl -i -c`.";
    if (text_is(estimate, "basis", "tiers"))
        return "Estimated from the kernel's timers; the drive may lack a state for either tier. "
               "To name its states, give --drive FILE, a saved `smartctl -i -c`.";
    return nvmepower_value_count(estimate, "states") > 1
               ? "Estimated from the table that Linux builds for this drive, which was not asked."
               : "The table that Linux builds for this drive leads to no sleep state.";
}

static void print_estimate(const struct nvmepower_value *estimate)
{
    static const struct column columns[] = {
        {"STATE", ALIGN_LEFT, NULL},
        {"AFTER IDLE", ALIGN_RIGHT, NULL},
        {"ESTIMATED TIME", ALIGN_RIGHT, NULL},
        {"SHARE", ALIGN_RIGHT, NULL},
        {0},
    };
    const struct nvmepower_value *state;

    putchar('\n');
    if (nvmepower_value_count(estimate, "states")) {
        struct table table = table_new(columns);

        for (size_t i = 0; (state = nvmepower_value_at(estimate, "states", i)); i++) {
            table_add(&table, or_missing(text_at(state, "name")));
            table_add(&table, format_duration(i ? number_at(state, "after_idle_ms") * 1e3 : NAN).s);
            table_add(&table, format_time(number_at(state, "time_s")).s);
            table_add(&table, format_share(number_at(state, "fraction")).s);
        }
        table_finish(&table);
    }
    print_wrapped("", explain_basis(estimate));
}

static struct text format_pids(const struct nvmepower_value *source)
{
    size_t count = nvmepower_value_count(source, "pids");

    if (count > 1)
        return text_printf("%zu%s pids", count,
                           nvmepower_value_is_true(source, "more_pids") ? "+" : "");
    return count ? text_printf("%.0f", number_at(source, "pids.0")) : text_printf(MISSING);
}

static void print_sources(const struct nvmepower_value *document)
{
    static const struct column columns[] = {
        {"PROCESS", ALIGN_LEFT, NULL},
        {"PID", ALIGN_RIGHT, NULL},
        {"WHAT", ALIGN_LEFT, NULL},
        {"COMMANDS", ALIGN_RIGHT, NULL},
        {"WAKES", ALIGN_RIGHT, NULL},
        {"EVERY", ALIGN_RIGHT, NULL},
        {0},
    };
    size_t count = nvmepower_value_count(document, "sources");

    putchar('\n');
    if (count == 0) {
        puts(text_is(document, "method", "tracepoints") ? "No command was seen."
                                                        : "No block I/O was seen.");
        return;
    }

    struct table table = table_new(columns);
    for (size_t i = 0; i < count && i < MAX_SOURCE_ROWS; i++) {
        const struct nvmepower_value *source = nvmepower_value_at(document, "sources", i);

        table_add(&table, or_missing(text_at(source, "name")));
        table_add(&table, format_pids(source).s);
        table_add(&table, or_missing(text_at(source, "what")));
        table_add(&table, whole_at(source, "count").s);
        table_add(&table, whole_at(source, "wakes").s);
        table_add(&table, format_time(number_at(source, "period_s")).s);
    }
    table_finish(&table);
    if (count > MAX_SOURCE_ROWS)
        printf("--json has %zu more.\n", count - MAX_SOURCE_ROWS);
}

void print_watch(const struct nvmepower_value *document)
{
    print_device_heading(document);
    print_summary(document);
    print_gaps(document);
    print_estimate(nvmepower_value_get(document, "estimate"));
    print_sources(document);
}
