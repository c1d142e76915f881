/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "text/suite_table.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "text/document.h"
#include "text/load.h"
#include "text/table.h"

enum {
    MAX_COLUMNS = 12,
    MAX_GRID_SIDE = 64,
    GRID_COLUMNS = 7, /* to a table, which then fits 80 characters */
};

struct text figure_in(const struct nvmepower_value *value, const char *key)
{
    return format_load_figure(number_at(value, key));
}

/* Blocks count in powers of 1024, and spans as drives are sold. */
static struct text format_size(double size_bytes)
{
    int exponent;

    return size_bytes < 1e5 || frexp(size_bytes, &exponent) == 0.5 ? format_memory(size_bytes)
                                                                   : format_capacity(size_bytes);
}

struct text size_in(const struct nvmepower_value *value, const char *key)
{
    return format_size(number_at(value, key));
}

struct text gigabytes_in(const struct nvmepower_value *value, const char *key)
{
    return format_load_figure(number_at(value, key) / 1e9);
}

struct text work_in(const struct nvmepower_value *row, const char *key)
{
    double read_percent = number_at(row, "read_percent");
    struct text text = text_printf("%s", or_missing(text_at(row, "pattern")));

    (void)key;
    if (read_percent > 0 && read_percent < 100)
        text_join(&text, " ", text_printf("%.0f%%", read_percent).s);
    if (nvmepower_value_get(row, "block_bytes"))
        text_join(&text, " ", size_in(row, "block_bytes").s);
    if (nvmepower_value_get(row, "total_depth"))
        text_join(&text, " QD", whole_at(row, "total_depth").s);
    return text;
}

struct text format_seconds(double time_s)
{
    if (isnan(time_s))
        return text_printf(MISSING);
    if (time_s < 600)
        return text_printf("%.3g s", time_s);
    return time_s < 36000 ? text_printf("%.3g min", time_s / 60)
                          : text_printf("%.3g h", time_s / 3600);
}

void print_finding(const char *label, struct text text)
{
    print_wrapped(text_printf("%-13s", label).s, text.s);
}

/* Either an array in the document, or a list with labels. */
struct rows {
    const struct nvmepower_value *array;
    const struct nvmepower_value *const *list;
    size_t count;
};

static const struct nvmepower_value *row_at(const struct rows *rows, size_t index)
{
    return rows->list ? rows->list[index] : nvmepower_value_at(rows->array, "", index);
}

static bool any_has(const struct rows *rows, const char *key)
{
    for (size_t i = 0; i < rows->count; i++)
        if (nvmepower_value_get(row_at(rows, i), key))
            return true;
    return false;
}

/* Fills `shown`, which starts empty, with the columns that have something to show. The first always
 * has. */
static struct table begin_table(const struct rows *rows, const struct row_column *columns,
                                const struct row_column **shown)
{
    struct column headings[MAX_COLUMNS + 1] = {0};
    size_t count = 0;

    for (const struct row_column *column = columns; column->title && count < MAX_COLUMNS;
         column++) {
        if (count > 0 && !any_has(rows, column->key))
            continue;

        bool is_label = count == 0 && (!column->key || strcmp(column->key, "name") == 0 ||
                                       strcmp(column->key, "kind") == 0);
        const char *unit = column->unit;

        headings[count] = (struct column){column->title, is_label ? ALIGN_LEFT : ALIGN_RIGHT,
                                          unit && strcmp(unit, "us") == 0 ? microseconds() : unit};
        shown[count++] = column;
    }
    return table_new(headings);
}

static void add_row(struct table *table, const struct nvmepower_value *row, const char *label,
                    const struct row_column *const *shown)
{
    if (label) {
        table_add(table, label);
        shown++;
    }
    for (; *shown; shown++)
        table_add(table, ((*shown)->format ? (*shown)->format : figure_in)(row, (*shown)->key).s);
}

void print_summary_rows(const struct nvmepower_value *summary, const struct row_column *columns,
                        const char *mean_label)
{
    const struct nvmepower_value *array = nvmepower_value_get(summary, "rows");
    struct rows rows = {.array = array ? array : summary};
    const struct row_column *shown[MAX_COLUMNS + 1] = {0};

    rows.count = nvmepower_value_count(rows.array, "");
    if (rows.count == 0)
        return;

    struct table table = begin_table(&rows, columns, shown);
    for (size_t i = 0; i < rows.count; i++)
        add_row(&table, row_at(&rows, i), NULL, shown);
    if (mean_label && rows.count > 1 && nvmepower_value_get(summary, "mean"))
        add_row(&table, nvmepower_value_get(summary, "mean"), mean_label, shown);
    table_finish(&table);
}

void print_labelled_rows(const struct nvmepower_value *const *list, const char *const *labels,
                         size_t count, const struct row_column *columns)
{
    struct rows rows = {.list = list, .count = count};
    const struct row_column *shown[MAX_COLUMNS + 1] = {0};
    struct table table = begin_table(&rows, columns, shown);

    for (size_t i = 0; i < count; i++)
        add_row(&table, list[i], labels[i], shown);
    table_finish(&table);
}

struct side {
    size_t count;
    double values[MAX_GRID_SIDE];
};

static struct side distinct_values(const struct rows *rows, const char *key)
{
    struct side side = {0};

    for (size_t i = 0; i < rows->count && side.count < MAX_GRID_SIDE; i++) {
        double value = number_at(row_at(rows, i), key);
        bool is_new = !isnan(value);

        for (size_t j = 0; j < side.count; j++)
            is_new = is_new && side.values[j] != value;
        if (is_new)
            side.values[side.count++] = value;
    }
    return side;
}

static const struct nvmepower_value *find_cell(const struct rows *rows, double block_bytes,
                                               double read_percent)
{
    for (size_t i = 0; i < rows->count; i++)
        if (number_at(row_at(rows, i), "block_bytes") == block_bytes &&
            number_at(row_at(rows, i), "read_percent") == read_percent)
            return row_at(rows, i);
    return NULL;
}

static void print_grid(const struct rows *rows, const char *key, const char *title,
                       const double *mixes, size_t mix_count)
{
    struct side blocks = distinct_values(rows, "block_bytes");
    struct column headings[GRID_COLUMNS + 2] = {{.title = title}};
    struct text titles[GRID_COLUMNS];

    for (size_t i = 0; i < mix_count; i++) {
        titles[i] = text_printf("%.0f/%.0f", mixes[i], 100 - mixes[i]);
        headings[i + 1] = (struct column){titles[i].s, ALIGN_RIGHT, NULL};
    }

    struct table table = table_new(headings);
    for (size_t i = 0; i < blocks.count; i++) {
        table_add(&table, format_size(blocks.values[i]).s);
        for (size_t j = 0; j < mix_count; j++)
            table_add(&table, figure_in(find_cell(rows, blocks.values[i], mixes[j]), key).s);
    }
    putchar('\n');
    table_finish(&table);
}

void print_summary_grid(const struct nvmepower_value *summary, const char *key, const char *title)
{
    struct rows rows = {.array = nvmepower_value_get(summary, "rows"),
                        .count = nvmepower_value_count(summary, "rows")};
    struct side mixes = distinct_values(&rows, "read_percent");

    for (size_t i = 0; i < mixes.count && any_has(&rows, key); i += GRID_COLUMNS)
        print_grid(&rows, key, title, mixes.values + i,
                   mixes.count - i < GRID_COLUMNS ? mixes.count - i : GRID_COLUMNS);
}
