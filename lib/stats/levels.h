/* Cutting a noisy series of speeds into stretches of one level each. */
#pragma once

#include <stddef.h>

enum {
    MAX_LEVELS = 64,
    LEVEL_MIN_POINTS = 3,
    LEVELS_MAX_POINTS = 4096,
};

struct levels {
    size_t count;
    size_t first[MAX_LEVELS + 1]; /* the first point of each; then the number of points */
    double value[MAX_LEVELS];     /* the median */
    double noise;                 /* the relative standard deviation of a point */
};

/*
 * Neighbouring levels differ by `least_ratio` or more, and one or two stray points make none.
 * Takes up to LEVELS_MAX_POINTS finite values, none negative. Returns 0 or -ENOMEM.
 */
int levels_find(const double *values, size_t count, double least_ratio, struct levels *levels);
