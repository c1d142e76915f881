/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "text/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <libsmartcols.h>

#include "messages.h"

/* libsmartcols fails here only for want of memory. */
static void must_succeed(int status)
{
    if (status < 0)
        must_have(NULL);
}

struct table table_new(const struct column *columns)
{
    struct table table = {.cells = must_have(scols_new_table())};
    bool has_subtitles = false;

    scols_table_set_termforce(table.cells, SCOLS_TERMFORCE_NEVER);
    scols_table_enable_noheadings(table.cells, true);
    scols_table_enable_colors(table.cells, true);
    /* The library has escaped the text already. */
    scols_table_enable_noencoding(table.cells, true);
    must_succeed(scols_table_set_column_separator(table.cells, "  "));
    for (const struct column *column = columns; column->title; column++) {
        must_have(scols_table_new_column(table.cells, "", 0,
                                         column->alignment == ALIGN_RIGHT ? SCOLS_FL_RIGHT : 0));
        has_subtitles = has_subtitles || column->subtitle;
    }
    for (const struct column *column = columns; column->title; column++)
        table_add_styled(&table, STYLE_BOLD, column->title);
    for (const struct column *column = columns; has_subtitles && column->title; column++)
        table_add(&table, column->subtitle ? column->subtitle : "");
    return table;
}

void table_add_styled(struct table *table, enum style style, const char *text)
{
    if (table->next_column == 0)
        table->row = must_have(scols_table_new_line(table->cells, NULL));

    struct libscols_cell *cell = scols_line_get_cell(table->row, table->next_column);
    must_succeed(scols_cell_set_data(cell, text));
    if (*style_on(style))
        must_succeed(scols_cell_set_color(cell, style_on(style)));
    table->next_column = (table->next_column + 1) % scols_table_get_ncols(table->cells);
}

void table_add(struct table *table, const char *text)
{
    table_add_styled(table, STYLE_PLAIN, text);
}

void table_finish(struct table *table)
{
    char *text = NULL;

    must_succeed(scols_print_table_to_string(table->cells, &text));
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        size_t length = strlen(line);

        /* Empty cells at the end of a row leave padding behind. */
        while (length > 0 && line[length - 1] == ' ')
            length--;
        printf("%.*s\n", (int)length, line);
    }
    free(text);
    scols_unref_table(table->cells);
}
