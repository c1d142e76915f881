/* 95% intervals for a tail, a share and the mean of a time series. */
#pragma once

#include "stats/quantile.h"

/*
 * Covers the true upper quantile at least 95% of the time, whatever the distribution. With the
 * fewest samples that support the quantile, it ends at their maximum; with fewer, its ends are NAN.
 */
struct interval sorted_upper_quantile_interval(const double *sorted, size_t count, double quantile);

/* Wilson's interval for a share. NAN ends unless 0 <= hits <= trials and there are trials. */
struct interval share_interval(double hits, double trials);

/*
 * Half the interval of a series' mean, from the means of ten batches, since neighbouring points are
 * not independent. NAN for under 20 points.
 */
double batch_mean_margin(const double *values, size_t count);
