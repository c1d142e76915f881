/*
 * Finding a rising staircase in latencies. A latency can be far too high by chance but hardly too
 * low, so a low point counts for more than a high one.
 */
#pragma once

#include "stats/quantile.h"

enum {
    MAX_STEPS = 12,
};

struct point {
    double x; /* above 0 */
    double y;
    double noise; /* the standard deviation of y at level 0; above 0 */
};

struct estimate {
    double value;
    struct interval interval; /* 95% */
};

struct staircase {
    size_t count;
    size_t first[MAX_STEPS]; /* the first point on each step */
    double level[MAX_STEPS];
};

/*
 * Fits points in order of x, starting from level 0, with no level below `least_level`. One wild
 * point at the end is enough for a step, so these are candidates to be tested. Returns -ENOMEM or
 * 0.
 */
int steps_find(const struct point *points, size_t count, double least_level,
               struct staircase *staircase);

/*
 * Where, between `range.low` (above 0) and `range.high`, points in order of x rise from `before` to
 * `after`. An overshoot counts as risen.
 */
struct estimate step_locate(const struct point *points, size_t count, double before, double after,
                            struct interval range);

/*
 * How far one sorted sample lies above another: the median of all differences (Hodges-Lehmann), on
 * which outliers that both share have no pull. Too few values give NAN for the interval, and none
 * for the value too.
 */
struct estimate sorted_shift(const double *upper, size_t upper_count, const double *lower,
                             size_t lower_count);
