/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Scatter and line plots of two quantities on standard output. */
#ifndef TOOLS_TEXT_CHART_H
#define TOOLS_TEXT_CHART_H

#include <stdbool.h>

#include "text/format.h"

enum {
    CHART_COLUMNS = 66,
    CHART_ROWS = 12,
};

struct axis {
    double low; /* above 0 if logarithmic */
    double high;
    bool logarithmic;
    struct text (*format)(double value); /* with the unit, in at most 9 characters */
};

/* Set the axes and leave the rest zero. A mark is one column wide, and covers earlier ones. */
struct chart {
    struct axis x;
    struct axis y;
    const char *cells[CHART_ROWS][CHART_COLUMNS];
};

/* A point beyond the y axis is drawn at its edge. One beyond the x axis, or NAN, is left out. */
void chart_point(struct chart *chart, double x, double y, const char *mark);

/* Straight as drawn, whatever the axes. */
void chart_line(struct chart *chart, double x0, double y0, double x1, double y1, const char *mark);

void chart_print(const struct chart *chart);

#endif
