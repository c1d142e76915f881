/* 95% intervals for a tail and for the mean of a time series. */
#pragma once

#include "stats/quantile.h"

/*
 * Covers the true upper quantile at least 95% of the time, whatever the distribution. With the
 * fewest samples that support the quantile, it ends at their maximum; with fewer, its ends are NAN.
 */
struct interval sorted_upper_quantile_interval(const double *sorted, size_t count, double quantile);

double mean_of(const double *values, size_t count);

/* Half the 95% interval of the mean of independent values, by Student's t. NAN for under two. */
double mean_margin(const double *values, size_t count);

/*
 * The same for a series of two points or more. Neighbouring points are alike, but the means of up
 * to ten batches are nearly independent.
 */
double batch_margin(const double *values, size_t count);

/* As batch_margin(), but NAN for under 20 points, which do not fill ten batches. */
double batch_mean_margin(const double *values, size_t count);
