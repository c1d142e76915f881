/* Where a series of equal time steps comes to rest, and its mean from there on. */
#pragma once

#include <stdbool.h>

#include "stats/quantile.h"

enum {
    SETTLE_MIN_STEPS = 4,
};

struct settling {
    bool settled;       /* if not, only `final_level` is known */
    double final_level; /* the median of the last few steps */
    size_t start;       /* the first step at rest */
    size_t mean_start;  /* the first step of the mean */
    double mean;        /* bursts included */
    double margin;      /* half its 95% interval */
    double quiet_mean;  /* bursts left out */
    size_t bursts;
    double burst_excess; /* the sum of their steps, over `quiet_mean` */
};

/* Needs SETTLE_MIN_STEPS finite values, and as much room in `scratch`. */
struct settling settle_find(const double *values, size_t count, double *scratch);
