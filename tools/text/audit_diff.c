/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The difference between two audits as text. */
#include <math.h>
#include <stdio.h>

#include "text/audit.h"
#include "text/document.h"

static const struct {
    const char *change, *words;
    bool in_full;
} changes[] = {
    {"came", "new", true},
    {"worse", "worse", true},
    {"newly-checked", "found, and unchecked before", true},
    {"changed", "changed", true},
    {"better", "milder", false},
    {"unchecked", "now unchecked, so not known to be fixed", false},
    {"not-applicable", "no longer applies", false},
    {"fixed", "fixed", false},
};

static struct text format_fact(const struct nvmepower_value *value)
{
    const struct nvmepower_value *element;
    struct text list = {0};

    if (!isnan(number_at(value, "")))
        return text_printf("%.10g", number_at(value, ""));
    for (size_t i = 0; (element = nvmepower_value_at(value, "", i)); i++)
        text_join(&list, ", ", text_at(element, ""));
    if (*list.s)
        return list;
    return text_printf("%s", nvmepower_value_is_true(value, "") ? "yes" : "no");
}

/* A text is printed as it stands: a command line may be longer than a `struct text`. */
static void print_fact(const struct nvmepower_value *change)
{
    const struct nvmepower_value *before = nvmepower_value_get(change, "before");
    const struct nvmepower_value *after = nvmepower_value_get(change, "after");
    struct text old = format_fact(before), new = format_fact(after);
    const char *from = text_at(before, "") ? text_at(before, "") : old.s;
    const char *to = text_at(after, "") ? text_at(after, "") : new.s;
    char line[80];

    if ((size_t)snprintf(line, sizeof(line), "  %s: %s -> %s", text_at(change, "fact"), from, to) <
        sizeof(line)) {
        puts(line);
        return;
    }
    printf("  %s:\n", text_at(change, "fact"));
    print_wrapped("    was ", from);
    print_wrapped("    now ", to);
}

static void print_finding_changes(const struct nvmepower_value *drive)
{
    const struct nvmepower_value *finding;

    for (size_t kind = 0; kind < sizeof(changes) / sizeof(changes[0]); kind++) {
        for (size_t i = 0; (finding = nvmepower_value_at(drive, "findings", i)); i++) {
            if (!text_is(finding, "change", changes[kind].change))
                continue;

            enum style style = changes[kind].in_full ? severity_style(finding) : STYLE_PLAIN;
            printf("\n%s", style_on(style));
            print_wrapped("",
                          text_printf("%s (%s): %s", or_missing(text_at(finding, "id")),
                                      or_missing(text_at(finding, "severity")), changes[kind].words)
                              .s);
            fputs(style_off(style), stdout);
            if (changes[kind].in_full)
                print_finding_body(finding);
        }
    }
}

static void print_drive(const struct nvmepower_value *drive)
{
    const char *before = text_at(drive, "before"), *after = text_at(drive, "after");
    const char *model = text_at(drive, "model");
    const struct nvmepower_value *change;

    fputs(style_on(STYLE_BOLD), stdout);
    print_wrapped("", text_printf("%s -> %s%s%s", before ? before : "no match",
                                  after ? after : "no match", model ? ": " : "", model ? model : "")
                          .s);
    fputs(style_off(STYLE_BOLD), stdout);
    if (!before || !after) {
        puts("  Not compared: the other side has no one drive that matches it.");
        return;
    }
    for (size_t i = 0; (change = nvmepower_value_at(drive, "changes", i)); i++)
        print_fact(change);
    if (!nvmepower_value_count(drive, "changes"))
        puts("  No fact changed.");
    if (number_at(drive, "one_sided_facts") > 0)
        printf("  Known on one side only, and so not compared: %s.\n",
               whole_at(drive, "one_sided_facts").s);
    if (!nvmepower_value_count(drive, "findings"))
        puts("  No finding changed.");
    print_finding_changes(drive);
}

void print_audit_diff(const struct nvmepower_value *document)
{
    const struct nvmepower_value *drive;

    print_simulated_label(document);
    for (size_t i = 0; (drive = nvmepower_value_at(document, "drives", i)); i++) {
        if (i)
            putchar('\n');
        print_drive(drive);
    }
}
