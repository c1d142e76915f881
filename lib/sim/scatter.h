/* Random durations. */
#pragma once

#include "base/random.h"
#include "base/util.h"

/* Scatter is cut off here, so that an honest drive can stay under its claim. */
#define SCATTER_LIMIT_SIGMAS 3.0

static inline uint64_t sim_us_to_ns(double us)
{
    return (uint64_t)(us * 1e3);
}

/* `scatter` is the standard deviation as a share of the median, and is under 1/3. */
static inline uint64_t sim_scatter_ns(struct random *random, double median_us, double scatter)
{
    double sigmas = random_normal(random);

    sigmas = MAX(-SCATTER_LIMIT_SIGMAS, MIN(sigmas, SCATTER_LIMIT_SIGMAS));
    return sim_us_to_ns(median_us * (1 + scatter * sigmas));
}
