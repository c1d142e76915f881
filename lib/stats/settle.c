#include "stats/settle.h"

#include <math.h>
#include <string.h>

#include "base/util.h"
#include "stats/intervals.h"

enum {
    MIN_WINDOW = 3,
    /* Fewer steps say too little of their own noise for a tight band. */
    MANY_STEPS = 40,
};

/* A median's standard error, as a multiple of a mean's. */
#define MEDIAN_ERROR 1.25
#define NOISE_DEVIATIONS 4
#define BURST_DEVIATIONS 6
#define BURST_SHARE 0.25

struct series {
    const double *values;
    size_t count;
    double *scratch;
    size_t tail;   /* the steps at the end that define the level */
    size_t window; /* the steps for which it must be held */
    double level;
    double noise;
};

static double median_at(const struct series *series, size_t from, size_t count)
{
    memcpy(series->scratch, series->values + from, count * sizeof(double));
    return median_of(series->scratch, count);
}

/* Differences ignore a change of level, and the tail's own spread shows slow wander. */
static double noise_of(const struct series *series)
{
    size_t count = series->count / 2;
    const double *last = series->values + series->count - 1;

    for (size_t i = 0; i < count; i++)
        series->scratch[i] = fabs(*(last - i) - *(last - i - 1));

    double quick = 1.048 * median_of(series->scratch, count);
    memcpy(series->scratch, last + 1 - series->tail, series->tail * sizeof(double));
    return fmin(fmax(quick, robust_deviation(series->scratch, series->tail)), 3 * quick);
}

/* How far from the level the median of `steps` may lie and still be at it. */
static double band(const struct series *series, size_t steps)
{
    double share = series->count >= MANY_STEPS ? 0.03 : 0.1;

    return fmax(share * fabs(series->level),
                NOISE_DEVIATIONS * MEDIAN_ERROR * series->noise / sqrt((double)steps));
}

/* The first arrival that lasts: what rises from the level after that is a burst. */
static size_t find_arrival(const struct series *series)
{
    for (size_t i = 0; i + series->window <= series->count; i++)
        if (fabs(series->values[i] - series->level) <= band(series, 1) &&
            fabs(median_at(series, i, series->window) - series->level) <=
                band(series, series->window))
            return i;
    return series->count;
}

/* A burst moves only the mean, and a coarse meter's flicker only the median. */
static bool falls_at_the_end(const struct series *series)
{
    size_t from = series->count - series->window;
    double limit = series->level - 2 * band(series, series->window);

    return median_at(series, from, series->window) < limit &&
           mean_of(series->values + from, series->window) < limit;
}

static void count_bursts(const struct series *series, struct settling *found)
{
    double threshold =
        series->level + fmax(BURST_SHARE * fabs(series->level), BURST_DEVIATIONS * series->noise);
    double quiet_sum = 0, burst_sum = 0;
    size_t quiet_steps = 0, burst_steps = 0;
    bool in_burst = false;

    for (size_t i = found->mean_start; i < series->count; i++) {
        bool high = series->values[i] > threshold;

        found->bursts += high && !in_burst;
        in_burst = high;
        *(high ? &burst_sum : &quiet_sum) += series->values[i];
        ++*(high ? &burst_steps : &quiet_steps);
    }
    found->quiet_mean = quiet_sum / (double)quiet_steps;
    found->burst_excess = burst_sum - (double)burst_steps * found->quiet_mean;
}

struct settling settle_find(const double *values, size_t count, double *scratch)
{
    struct series series = {.values = values,
                            .count = count,
                            .tail = MAX(count / 4, MIN_WINDOW),
                            .window = MAX(count / 20, MIN_WINDOW)};

    series.scratch = scratch;
    series.level = median_at(&series, count - series.tail, series.tail);
    series.noise = noise_of(&series);

    struct settling found = {
        .final_level = median_at(&series, count - series.window, series.window),
        .start = find_arrival(&series),
    };
    /* The step of arrival may still hold the end of the fall. */
    found.mean_start = found.start + (found.start > 0);
    found.settled = found.start <= count * 3 / 5 && found.mean_start + MIN_WINDOW <= count &&
                    !falls_at_the_end(&series);
    if (!found.settled)
        return found;
    found.mean = mean_of(values + found.mean_start, count - found.mean_start);
    found.margin = batch_margin(values + found.mean_start, count - found.mean_start);
    count_bursts(&series, &found);
    return found;
}
