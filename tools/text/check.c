/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "text/check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "messages.h"
#include "text/document.h"
#include "text/table.h"

struct status {
    const char *name;
    const char *shown;
    enum style style;
};

/* How the numbers of one row are written. */
struct scale {
    double factor;
    const char *unit;
};

static const struct status *status_of(const struct nvmepower_value *value, const char *path)
{
    static const struct status statuses[] = {
        {"pass", "pass", STYLE_GOOD},
        {"fail", "FAIL", STYLE_BAD},
        {"inconclusive", "inconclusive", STYLE_CAUTION},
        {"not-measured", "not measured", STYLE_CAUTION},
        {"not-applicable", "n/a", STYLE_PLAIN},
        {NULL, "undecided", STYLE_CAUTION},
    };
    const struct status *status = statuses;

    while (status->name && !text_is(value, path, status->name))
        status++;
    return status;
}

static struct scale scale_of(const struct nvmepower_value *row)
{
    double largest =
        fmax(fmax(number_at(row, "min"), number_at(row, "max")), number_at(row, "value"));

    if (text_is(row, "unit", "W") && largest < 1)
        return (struct scale){1e3, "mW"};
    if (text_is(row, "unit", "J") && largest < 1)
        return (struct scale){1e3, "mJ"};
    if (text_is(row, "unit", "B"))
        return (struct scale){1e-9, "GB"};
    if (text_is(row, "unit", "µs"))
        return (struct scale){1, microseconds()};
    if (text_is(row, "unit", "°C"))
        return (struct scale){1, glyph("°C", "C")};
    return (struct scale){1, text_at(row, "unit") ? text_at(row, "unit") : ""};
}

/* Four significant digits, or all the whole ones. */
static struct text scaled_at(const struct nvmepower_value *row, const char *path)
{
    double number = number_at(row, path) * scale_of(row).factor;

    if (isnan(number))
        return text_printf(MISSING);
    if (fabs(number) >= 1000 || (text_is(row, "unit", "µs") && fabs(number) >= 100))
        return format_whole(number);
    return text_printf("%.4g", number);
}

static struct text with_unit(const struct nvmepower_value *row, struct text text)
{
    if (strcmp(text.s, MISSING) != 0)
        text_join(&text, " ", scale_of(row).unit);
    return text;
}

static struct text format_bounds(const struct nvmepower_value *row)
{
    bool has_min = nvmepower_value_get(row, "min"), has_max = nvmepower_value_get(row, "max");

    if (has_min && has_max)
        return text_printf("%s..%s", scaled_at(row, "min").s, scaled_at(row, "max").s);
    if (has_min)
        return text_printf("%s %s", glyph("≥", ">="), scaled_at(row, "min").s);
    return has_max ? text_printf("%s %s", glyph("≤", "<="), scaled_at(row, "max").s)
                   : text_printf(MISSING);
}

static struct text format_margin(const struct nvmepower_value *row)
{
    double percent = number_at(row, "margin_percent");

    if (isnan(percent))
        return scaled_at(row, "margin");
    return text_printf(fabs(percent) < 10 ? "%s (%.2g%%)" : "%s (%.0f%%)",
                       scaled_at(row, "margin").s, percent);
}

static struct text format_subject(const struct nvmepower_value *row)
{
    struct text subject = {""};

    if (nvmepower_value_get(row, "ps"))
        subject = ps_at(row, "ps");
    /* A suite names a state's step after the state. */
    if (text_at(row, "work") && !(*subject.s && strstr(text_at(row, "work"), subject.s)))
        text_join(&subject, ", ", text_at(row, "work"));
    text_join(&subject, ", ", text_at(row, "profile"));
    return *subject.s ? subject : text_printf("drive");
}

static const struct nvmepower_value *row_at(const struct nvmepower_value *check, size_t index)
{
    return nvmepower_value_at(check, "limits", index);
}

static bool have_same(const struct nvmepower_value *a, const struct nvmepower_value *b,
                      const char *path)
{
    return text_at(b, path) && text_is(a, path, text_at(b, path));
}

static void add_row(struct table *table, const struct nvmepower_value *row)
{
    bool has_interval = nvmepower_value_get(row, "ci_low") || nvmepower_value_get(row, "ci_high");

    table_add(table, text_printf("  %s", format_subject(row).s).s);
    table_add(table, with_unit(row, scaled_at(row, "value")).s);
    table_add(table,
              has_interval
                  ? text_printf("%s..%s", scaled_at(row, "ci_low").s, scaled_at(row, "ci_high").s).s
                  : MISSING);
    table_add(table, nvmepower_value_get(row, "value") ? format_bounds(row).s
                                                       : with_unit(row, format_bounds(row)).s);
    table_add(table, text_is(row, "status", "not-applicable") ? MISSING : format_margin(row).s);
    table_add_styled(table, status_of(row, "status")->style, status_of(row, "status")->shown);
}

/* A text of any length, after a heading. */
static void print_headed(const char *lead, const char *heading, const char *text)
{
    char *whole;

    if (asprintf(&whole, "%s: %s", heading, or_missing(text)) < 0)
        whole = NULL;
    print_wrapped(lead, must_have(whole));
    free(whole);
}

/* Each reason once, with the rows that it is for unless that is all of them. */
static void print_reasons(const struct nvmepower_value *check, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        const struct nvmepower_value *row = row_at(check, i);
        struct text subjects = {""};
        size_t sharing = 0, earliest = i;

        for (size_t j = first; j < end; j++) {
            if (!have_same(row_at(check, j), row, "reason"))
                continue;
            earliest = sharing++ ? earliest : j;
            text_join(&subjects, "; ", format_subject(row_at(check, j)).s);
        }
        if (sharing && earliest == i)
            print_headed("  ",
                         sharing < end - first            ? subjects.s
                         : text_is(row, "status", "pass") ? "Note"
                                                          : "Why",
                         text_at(row, "reason"));
    }
}

/* Returns the index of the next limit's first row. */
static size_t print_limit(const struct nvmepower_value *check, size_t first)
{
    const struct nvmepower_value *limit = row_at(check, first);
    const struct column columns[] = {
        {.title = "  FOR"},
        {"MEASURED", ALIGN_RIGHT, NULL},
        {"95% CI", ALIGN_RIGHT, NULL},
        {nvmepower_value_is_true(limit, "max_is_claim") ? "CLAIM" : "LIMIT", ALIGN_RIGHT, NULL},
        {"MARGIN", ALIGN_RIGHT, NULL},
        {.title = "VERDICT"},
        {0},
    };
    struct table table = table_new(columns);
    size_t end = first;

    putchar('\n');
    print_headed("", or_missing(text_at(limit, "id")), text_at(limit, "title"));
    do
        add_row(&table, row_at(check, end++));
    while (have_same(row_at(check, end), limit, "id"));
    table_finish(&table);
    print_reasons(check, first, end);
    print_headed("  ", "Source", text_at(limit, "source"));
    return end;
}

static void print_heading(const struct nvmepower_value *check)
{
    struct text drive = {""}, set = {""};

    print_simulated_label(check);
    text_join(&drive, "", text_at(check, "device.model"));
    text_join(&drive, ", firmware ", text_at(check, "device.firmware"));
    text_join(&drive, ", serial ", text_at(check, "device.serial"));
    if (*drive.s)
        print_wrapped("", drive.s);
    print_wrapped("Results: ", or_missing(text_at(check, "name")));
    text_join(&set, "", text_at(check, "limit_set.name"));
    text_join(&set, " from ", text_at(check, "limit_set.file"));
    text_join(&set, ": ", text_at(check, "limit_set.title"));
    print_wrapped("Limits:  ", set.s);
}

static void print_verdict(const struct nvmepower_value *check)
{
    const struct status *verdict = status_of(check, "verdict");
    const struct nvmepower_value *note;

    putchar('\n');
    for (size_t i = 0; (note = nvmepower_value_at(check, "limit_set.notes", i)); i++)
        print_wrapped("Note: ", or_missing(text_at(note, "")));
    if (nvmepower_value_count(check, "limit_set.notes"))
        putchar('\n');
    printf("Verdict: %s%s%s%s\n", style_on(verdict->style), verdict->shown,
           style_off(verdict->style),
           nvmepower_value_is_true(check, "simulated") ? " [simulated]" : "");
    print_wrapped("  ", or_missing(text_at(check, "summary")));
}

static void print_overview(const struct nvmepower_value *document)
{
    const struct column columns[] = {
        {.title = "MODEL"}, {.title = "FIRMWARE"}, {.title = "SERIAL"}, {.title = "VERDICT"}, {0}};
    struct table table = table_new(columns);
    const struct nvmepower_value *check;

    for (size_t i = 0; (check = nvmepower_value_at(document, "checks", i)); i++) {
        const struct status *verdict = status_of(check, "verdict");
        const char *label = nvmepower_value_is_true(check, "simulated") ? " [simulated]" : "";

        table_add(&table, or_missing(text_at(check, "device.model")));
        table_add(&table, or_missing(text_at(check, "device.firmware")));
        table_add(&table, or_missing(text_at(check, "device.serial")));
        table_add_styled(&table, verdict->style, text_printf("%s%s", verdict->shown, label).s);
    }
    putchar('\n');
    table_finish(&table);
}

void print_check(const struct nvmepower_value *document)
{
    const struct nvmepower_value *check;

    for (size_t i = 0; (check = nvmepower_value_at(document, "checks", i)); i++) {
        if (i > 0)
            putchar('\n');
        print_heading(check);
        for (size_t row = 0; row_at(check, row);)
            row = print_limit(check, row);
        print_verdict(check);
    }
    if (nvmepower_value_count(document, "checks") > 1)
        print_overview(document);
}

static void print_limit_set(const struct nvmepower_value *set)
{
    const struct nvmepower_value *item;

    print_headed("", text_at(set, "name"), text_at(set, "title"));
    if (text_at(set, "file"))
        printf("  from %s\n", text_at(set, "file"));
    for (size_t i = 0; (item = nvmepower_value_at(set, "include", i)); i++)
        printf("  everything in %s\n", text_at(item, ""));
    for (size_t i = 0; (item = nvmepower_value_at(set, "limits", i)); i++)
        print_wrapped(text_printf("  %-20s", text_at(item, "id")).s, text_at(item, "title"));
    putchar('\n');
}

void print_limit_sets(const struct nvmepower_value *document)
{
    const struct column columns[] = {
        {.title = "METRIC"}, {.title = "MEANING"}, {.title = "MEASURED BY"}, {0}};
    struct table table = table_new(columns);
    const struct nvmepower_value *item;

    for (size_t i = 0; (item = nvmepower_value_at(document, "limit_sets", i)); i++)
        print_limit_set(item);
    for (size_t i = 0; (item = nvmepower_value_at(document, "metrics", i)); i++) {
        table_add(&table, text_at(item, "name"));
        table_add(&table, text_at(item, "title"));
        table_add(&table, text_at(item, "command"));
    }
    table_finish(&table);
}
