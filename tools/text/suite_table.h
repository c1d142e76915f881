/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tables of a suite's results. */
#ifndef TOOLS_TEXT_SUITE_TABLE_H
#define TOOLS_TEXT_SUITE_TABLE_H

#include <nvmepower/result.h>

#include "text/format.h"

/* One key of a summary's rows. A list of these ends in one without a title. */
struct row_column {
    const char *title;
    const char *unit;
    const char *key;
    /* If NULL, the key is a number, and is shown as a figure. */
    struct text (*format)(const struct nvmepower_value *row, const char *key);
};

/*
 * The summary's rows, and its mean under `mean_label` unless that is NULL. A column is left out if
 * no row has its key.
 */
void print_summary_rows(const struct nvmepower_value *summary, const struct row_column *columns,
                        const char *mean_label);

/* The same for rows from anywhere, each under its label. */
void print_labelled_rows(const struct nvmepower_value *const *list, const char *const *labels,
                         size_t count, const struct row_column *columns);

/* One figure of every row: block sizes down, mixes across. Nothing if no row has it. */
void print_summary_grid(const struct nvmepower_value *summary, const char *key, const char *title);

/* A labelled line that wraps. */
void print_finding(const char *label, struct text text);

struct text figure_in(const struct nvmepower_value *value, const char *key);
struct text size_in(const struct nvmepower_value *value, const char *key);
struct text gigabytes_in(const struct nvmepower_value *value, const char *key);
struct text work_in(const struct nvmepower_value *row, const char *key);
struct text format_seconds(double time_s);

#endif
