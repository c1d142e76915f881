/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "text/chart.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "text/terminal.h"

enum {
    LABEL_WIDTH = 9,
    MAX_TICKS = 16,
    LINEAR_TICKS = 5,
};

struct ticks {
    int count;
    double values[MAX_TICKS];
};

/* From 0 at the axis's low end to 1 at its high end. */
static double share_of(const struct axis *axis, double value)
{
    if (!(axis->high > axis->low))
        return isnan(value) ? NAN : 0;
    if (!axis->logarithmic)
        return (value - axis->low) / (axis->high - axis->low);
    return value <= 0 ? -1 : log(value / axis->low) / log(axis->high / axis->low);
}

static int cell_of(double share, int cells)
{
    return (int)lround(fmax(0, fmin(share, 1)) * (cells - 1));
}

static void put(struct chart *chart, double across, double up, const char *mark)
{
    if (across >= 0 && across <= 1 && !isnan(up))
        chart->cells[cell_of(up, CHART_ROWS)][cell_of(across, CHART_COLUMNS)] = mark;
}

void chart_point(struct chart *chart, double x, double y, const char *mark)
{
    put(chart, share_of(&chart->x, x), share_of(&chart->y, y), mark);
}

void chart_line(struct chart *chart, double x0, double y0, double x1, double y1, const char *mark)
{
    double across = share_of(&chart->x, x0), width = share_of(&chart->x, x1) - across;
    double up = share_of(&chart->y, y0), height = share_of(&chart->y, y1) - up;

    for (int i = 0; i <= CHART_COLUMNS; i++)
        put(chart, across + width * i / CHART_COLUMNS, up + height * i / CHART_COLUMNS, mark);
}

static void add_tick(struct ticks *ticks, const struct axis *axis, double value)
{
    if (value >= axis->low && value <= axis->high && ticks->count < MAX_TICKS)
        ticks->values[ticks->count++] = value;
}

static void add_log_ticks(struct ticks *ticks, const struct axis *axis)
{
    double decades = log10(axis->high / axis->low);

    for (int i = 0; i < MAX_TICKS; i++) {
        double decade = pow(10, floor(log10(axis->low)) + i);

        add_tick(ticks, axis, decade);
        if (decades < 1.5) {
            add_tick(ticks, axis, 2 * decade);
            add_tick(ticks, axis, 5 * decade);
        } else if (decades < 3.5) {
            add_tick(ticks, axis, 3 * decade);
        }
    }
}

static void add_linear_ticks(struct ticks *ticks, const struct axis *axis)
{
    double rough = (axis->high - axis->low) / LINEAR_TICKS;
    double decade = pow(10, floor(log10(rough)));
    double step = decade * (rough > 5 * decade ? 10 : rough > 2 * decade ? 5 : 2);

    for (int i = 0; i <= LINEAR_TICKS; i++)
        add_tick(ticks, axis, (ceil(axis->low / step) + i) * step);
}

static struct ticks choose_ticks(const struct axis *axis)
{
    struct ticks ticks = {0};

    if (axis->high > axis->low)
        (axis->logarithmic ? add_log_ticks : add_linear_ticks)(&ticks, axis);
    if (ticks.count == 0) {
        add_tick(&ticks, axis, axis->low);
        add_tick(&ticks, axis, axis->high);
    }
    return ticks;
}

/* The tick that falls in a cell, or NAN. */
static double tick_in(const struct axis *axis, int cell, int cells)
{
    struct ticks ticks = choose_ticks(axis);

    for (int i = 0; i < ticks.count; i++)
        if (cell_of(share_of(axis, ticks.values[i]), cells) == cell)
            return ticks.values[i];
    return NAN;
}

static void print_row(const struct chart *chart, int row)
{
    double tick = tick_in(&chart->y, row, CHART_ROWS);
    int end = CHART_COLUMNS;

    if (isnan(tick))
        printf("%*s %s", LABEL_WIDTH, "", glyph("│", "|"));
    else
        printf("%*s %s", LABEL_WIDTH, chart->y.format(tick).s, glyph("┤", "+"));
    while (end > 0 && !chart->cells[row][end - 1])
        end--;
    for (int column = 0; column < end; column++)
        fputs(chart->cells[row][column] ? chart->cells[row][column] : " ", stdout);
    putchar('\n');
}

static void print_x_labels(const struct axis *axis)
{
    int used = 0;

    for (int column = 0; column < CHART_COLUMNS; column++) {
        double tick = tick_in(axis, column, CHART_COLUMNS);

        if (isnan(tick))
            continue;

        struct text label = axis->format(tick);
        int start = LABEL_WIDTH + 2 + column - (int)strlen(label.s) / 2;
        if (start > used)
            used += printf("%*s%s", start - used, "", label.s);
    }
    putchar('\n');
}

void chart_print(const struct chart *chart)
{
    for (int row = CHART_ROWS - 1; row >= 0; row--)
        print_row(chart, row);
    printf("%*s %s", LABEL_WIDTH, "", glyph("└", "+"));
    for (int column = 0; column < CHART_COLUMNS; column++)
        fputs(isnan(tick_in(&chart->x, column, CHART_COLUMNS)) ? glyph("─", "-") : glyph("┬", "+"),
              stdout);
    putchar('\n');
    print_x_labels(&chart->x);
}
