/*
 * Intervals for the change from `a` to `b`. `miss` is the chance that an interval misses the truth,
 * half of it on each side. Ends that the data cannot support are NAN.
 */
#pragma once

#include "stats/quantile.h"

struct estimate {
    double value;
    double low, high;
};

/* The ratio's interval leaves out 1 exactly when the other leaves out 0. */
struct difference {
    struct interval absolute; /* of b - a */
    struct interval ratio;    /* of b / a; NAN where `a` may be 0 or less */
};

struct sample {
    const double *values;
    size_t count;
};

/* From two independent estimates with intervals of one level: their margins add in quadrature. */
struct difference difference_of_estimates(struct estimate a, struct estimate b);

/* Between ranks, whatever the distribution. The values are sorted. */
struct estimate median_estimate(struct sample sorted, double miss);

/*
 * Wilson's interval for a share, at the normal critical value `z`. All NAN unless the share is from
 * 0 to 1, and there are trials.
 */
struct estimate share_estimate(double share, double trials, double z);

/* The factor that takes the margins of a 95% interval on `freedom` degrees to another level. */
double widening_to_level(double freedom, double miss);

/*
 * Of an upper quantile. If two distributions are alike, the number of the largest values that come
 * from each is hypergeometric; the interval holds every shift, and every ratio, that this test
 * accepts. It looks below the quantile as far as it must for the test to be able to reject.
 * Each sample's values may share an offset whose error is up to its `slack`.
 */
struct difference difference_of_tails(struct sample sorted_a, double slack_a,
                                      struct sample sorted_b, double slack_b, double quantile,
                                      double miss);

/*
 * Of the means of independent values: Welch's interval or Student's, whichever is wider. A side of
 * one value is taken to vary as the other does. NAN if neither varies.
 */
struct difference difference_of_means(struct sample a, struct sample b, double miss);
