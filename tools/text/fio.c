/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "text/fio.h"

#include <math.h>
#include <stdio.h>

#include "text/document.h"
#include "text/table.h"

/* Four digits, and never an exponent. */
static struct text figure_at(const struct nvmepower_value *step, const char *key)
{
    double value = number_at(step, key);

    if (isnan(value))
        return text_printf(MISSING);
    return text_printf("%.*f", (int)fmin(fmax(3 - floor(log10(value)), 0), 6), value);
}

static const char *method_text(const struct nvmepower_value *fio)
{
    if (text_is(fio, "method", "plateau"))
        return "the rise and fall of the power";
    if (text_is(fio, "method", "offset"))
        return "--offset";
    if (text_is(fio, "method", "window"))
        return "--from and --to";
    return flag_at(fio, "seen_in_power", "the clocks, and the power agrees", "the clocks alone");
}

static void print_placement(const struct nvmepower_value *document)
{
    const struct nvmepower_value *fio = nvmepower_value_get(document, "fio"), *step;
    double margin_s = 0, percent = 0;

    for (size_t i = 0; (step = nvmepower_value_at(document, "steps", i)); i++) {
        margin_s = fmax(margin_s, number_at(step, "uncertainty_s"));
        percent = fmax(percent, number_at(step, "power_uncertainty_percent"));
    }
    print_field("fio run",
                text_printf("%s (%s), from %.3f s", or_missing(text_at(fio, "name")),
                            or_missing(text_at(fio, "version")), number_at(fio, "offset_s"))
                    .s);
    print_field("Placed by", method_text(fio));
    if (margin_s > 0)
        print_field("Uncertainty", text_printf("%.0f ms, which could move a power by %.1f%%",
                                               ceil(1e3 * margin_s), percent)
                                       .s);
}

void print_fio_steps(const struct nvmepower_value *document)
{
    static const struct column columns[] = {{.title = "JOB"},
                                            {"MB/s", ALIGN_RIGHT, NULL},
                                            {"IOPS", ALIGN_RIGHT, NULL},
                                            {"W", ALIGN_RIGHT, NULL},
                                            {"J", ALIGN_RIGHT, NULL},
                                            {"J/GB", ALIGN_RIGHT, NULL},
                                            {"MB/s/W", ALIGN_RIGHT, NULL},
                                            {"kIOPS/W", ALIGN_RIGHT, NULL},
                                            {0}};
    static const char *const keys[] = {"mb_per_s", "iops",           "mean_power_w", "energy_j",
                                       "j_per_gb", "mb_per_s_per_w", "kiops_per_w"};
    const struct nvmepower_value *step;

    putchar('\n');
    print_placement(document);
    putchar('\n');
    struct table table = table_new(columns);

    for (size_t i = 0; (step = nvmepower_value_at(document, "steps", i)); i++) {
        table_add(&table, text_printf("%s%s", or_missing(text_at(step, "name")),
                                      number_at(step, "errno") > 0 ? " (failed)" : "")
                              .s);
        for (size_t key = 0; key < sizeof(keys) / sizeof(keys[0]); key++)
            table_add(&table, figure_at(step, keys[key]).s);
    }
    table_finish(&table);
}
