/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "text/plot.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "text/document.h"
#include "text/terminal.h"

#define BAR_WIDTH 30

struct bin {
    double from_us;
    double to_us;
    double count;
};

struct histogram {
    int edge_width;
    int count_width;
    int decimals;
    double tallest;
    double mark_us;
    struct text mark_label;
};

static struct bin bin_at(const struct nvmepower_value *bins, size_t index)
{
    const struct nvmepower_value *bin = nvmepower_value_at(bins, "", index);

    return (struct bin){number_at(bin, "from_us"), number_at(bin, "to_us"),
                        number_at(bin, "count")};
}

static struct text format_edge(const struct histogram *histogram, double edge_us)
{
    return histogram->decimals ? text_printf("%.*f", histogram->decimals, edge_us)
                               : format_whole(edge_us);
}

static void fit_axes(struct histogram *histogram, const struct nvmepower_value *bins, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct bin bin = bin_at(bins, i);

        histogram->tallest = fmax(histogram->tallest, bin.count);
        if (bin.to_us - bin.from_us < 1)
            histogram->decimals = 2;
    }

    size_t first = strlen(format_edge(histogram, bin_at(bins, 0).from_us).s);
    size_t last = strlen(format_edge(histogram, bin_at(bins, count - 1).to_us).s);
    histogram->edge_width = (int)(first > last ? first : last);
    histogram->count_width = (int)strlen(format_whole(histogram->tallest).s);
}

/* Returns the columns used. Rounds up, so that a single outlier shows. */
static int print_bar(double fraction)
{
    static const char *const partial[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    int eighths = fraction > 0 ? (int)ceil(fraction * BAR_WIDTH * 8) : 0;

    for (int i = 0; i < eighths / 8; i++)
        fputs(glyph("█", "#"), stdout);
    if (eighths % 8)
        fputs(glyph(partial[eighths % 8], "#"), stdout);
    return (eighths + 7) / 8;
}

static void print_bin(const struct histogram *histogram, struct bin bin, bool marked)
{
    enum style style = bin.from_us >= histogram->mark_us ? STYLE_CAUTION : STYLE_PLAIN;

    printf("  %*s .. %*s %s  %*s %s%s", histogram->edge_width,
           format_edge(histogram, bin.from_us).s, histogram->edge_width,
           format_edge(histogram, bin.to_us).s, microseconds(), histogram->count_width,
           format_whole(bin.count).s, glyph("│", "|"), style_on(style));

    int used = print_bar(bin.count / histogram->tallest);
    fputs(style_off(style), stdout);
    if (marked)
        printf("%*s %s %s", BAR_WIDTH - used, "", glyph("◀", "<"), histogram->mark_label.s);
    putchar('\n');
}

/* For a mark that falls outside the bins, or between two. */
static void print_mark_line(const struct histogram *histogram)
{
    int margin = 2 * histogram->edge_width + histogram->count_width + (int)strlen("   ..  us   ");

    printf("%*s%s", margin, "", glyph("├", "+"));
    for (int i = 0; i < BAR_WIDTH; i++)
        fputs(glyph("╌", "-"), stdout);
    printf(" %s %s\n", glyph("◀", "<"), histogram->mark_label.s);
}

void plot_histogram(const struct nvmepower_value *bins, double mark_us, const char *mark_name)
{
    size_t count = nvmepower_value_count(bins, "");
    struct histogram histogram = {
        .mark_us = mark_us,
        .mark_label = text_printf("%s %s %s", mark_name, format_whole(mark_us).s, microseconds()),
    };
    bool mark_due = !isnan(mark_us);

    if (count == 0)
        return;
    fit_axes(&histogram, bins, count);
    for (size_t i = 0; i < count; i++) {
        struct bin bin = bin_at(bins, i);

        while (bin.count == 0 && i + 1 < count && bin_at(bins, i + 1).count == 0)
            bin.to_us = bin_at(bins, ++i).to_us;
        if (mark_due && mark_us <= bin.from_us) {
            print_mark_line(&histogram);
            mark_due = false;
        }

        bool marked = mark_due && mark_us < bin.to_us;
        print_bin(&histogram, bin, marked);
        mark_due = mark_due && !marked;
    }
    if (mark_due)
        print_mark_line(&histogram);
}
