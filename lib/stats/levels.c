#include "stats/levels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "stats/quantile.h"

enum {
    SMOOTHING_REACH = LEVEL_MIN_POINTS - 1,
};

/* A stall has no logarithm, so it counts as this share of the top speed. */
#define LEAST_SHARE 1e-4
#define LEAST_NOISE 0.005
/* Times the variance and log(points). Well above Schwarz's 2, as smoothed points are correlated. */
#define CUT_PENALTY 8

struct work {
    size_t count;
    double logs[LEVELS_MAX_POINTS];
    double sums[LEVELS_MAX_POINTS + 1]; /* of the smoothed logarithms before each point */
    double gain[LEVELS_MAX_POINTS + 1]; /* of the best cutting of the points before each */
    size_t last_cut[LEVELS_MAX_POINTS + 1];
    double scratch[LEVELS_MAX_POINTS];
};

static double median_between(const double *values, size_t from, size_t to, double *scratch)
{
    memcpy(scratch, values + from, (to - from) * sizeof(*values));
    return median_of(scratch, to - from);
}

static void take_logs(struct work *work, const double *values)
{
    double top = 1e-300;

    for (size_t i = 0; i < work->count; i++)
        top = fmax(top, values[i]);
    for (size_t i = 0; i < work->count; i++)
        work->logs[i] = log(fmax(values[i] / top, LEAST_SHARE));
}

/* From the differences of neighbours, which a change of level hardly touches. */
static double estimate_noise(struct work *work)
{
    if (work->count < 2)
        return LEAST_NOISE;
    for (size_t i = 1; i < work->count; i++)
        work->scratch[i - 1] = work->logs[i] - work->logs[i - 1];
    return fmax(robust_deviation(work->scratch, work->count - 1) / M_SQRT2, LEAST_NOISE);
}

/* A running median drops stalls and leaves edges where they are. */
static void sum_smoothed(struct work *work)
{
    size_t width = MIN(2 * (size_t)SMOOTHING_REACH + 1, work->count);

    work->sums[0] = 0;
    for (size_t i = 0; i < work->count; i++) {
        size_t from = MIN(i - MIN(i, (size_t)SMOOTHING_REACH), work->count - width);

        work->sums[i + 1] =
            work->sums[i] + median_between(work->logs, from, from + width, work->scratch);
    }
}

/* Least squares with a price for each cut, solved exactly. Returns the number of stretches. */
static size_t cut(struct work *work, double penalty)
{
    size_t stretches = 0;

    work->gain[0] = 0;
    for (size_t to = 1; to <= work->count; to++) {
        work->gain[to] = -INFINITY;
        work->last_cut[to] = 0;
        for (size_t from = 0; from + LEVEL_MIN_POINTS <= to; from++) {
            double sum = work->sums[to] - work->sums[from];
            double gain = work->gain[from] + sum * sum / (double)(to - from) - penalty;

            if (gain > work->gain[to]) {
                work->gain[to] = gain;
                work->last_cut[to] = from;
            }
        }
    }
    for (size_t to = work->count; to > 0; to = work->last_cut[to])
        stretches++;
    return stretches;
}

static void measure(struct levels *levels, size_t index, const double *values, double *scratch)
{
    levels->value[index] =
        median_between(values, levels->first[index], levels->first[index + 1], scratch);
}

static double ratio_to_next(const struct levels *levels, size_t index)
{
    double low = fmin(levels->value[index], levels->value[index + 1]);
    double high = fmax(levels->value[index], levels->value[index + 1]);

    return high > low ? high / low : 1;
}

static void merge_close(struct levels *levels, const double *values, double least_ratio,
                        double *scratch)
{
    while (levels->count > 1) {
        size_t closest = 0;

        for (size_t i = 1; i + 1 < levels->count; i++)
            if (ratio_to_next(levels, i) < ratio_to_next(levels, closest))
                closest = i;
        if (ratio_to_next(levels, closest) >= least_ratio)
            return;
        levels->count--;
        for (size_t i = closest + 1; i <= levels->count; i++)
            levels->first[i] = levels->first[i + 1];
        for (size_t i = closest + 1; i < levels->count; i++)
            levels->value[i] = levels->value[i + 1];
        measure(levels, closest, values, scratch);
    }
}

int levels_find(const double *values, size_t count, double least_ratio, struct levels *levels)
{
    *levels = (struct levels){.noise = NAN};
    if (count == 0)
        return 0;

    struct work *work = malloc(sizeof(*work));
    if (!work)
        return -ENOMEM;
    work->count = MIN(count, (size_t)LEVELS_MAX_POINTS);
    take_logs(work, values);
    levels->noise = estimate_noise(work);
    sum_smoothed(work);

    double penalty = CUT_PENALTY * levels->noise * levels->noise * log((double)count + 1);
    while ((levels->count = cut(work, penalty)) > MAX_LEVELS)
        penalty *= 4;
    levels->first[levels->count] = work->count;
    for (size_t i = levels->count; i-- > 0;) {
        levels->first[i] = work->last_cut[levels->first[i + 1]];
        measure(levels, i, values, work->scratch);
    }
    merge_close(levels, values, least_ratio, work->scratch);
    free(work);
    return 0;
}
