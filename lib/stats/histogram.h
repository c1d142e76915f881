#pragma once

#include <stddef.h>

enum {
    HISTOGRAM_MAX_BINS = 10,
};

/* Bin i holds edges[i] <= value < edges[i + 1]; the last also holds its upper edge. */
struct histogram {
    size_t bin_count;
    double edges[HISTOGRAM_MAX_BINS + 1];
    size_t counts[HISTOGRAM_MAX_BINS];
};

/* Spans the values, with logarithmic bins where a tail would squeeze the rest into one. */
struct histogram sorted_histogram(const double *sorted, size_t count);
