#include "stats/intervals.h"

#include <math.h>

#include "base/util.h"
#include "stats/student.h"

enum {
    MAX_BATCHES = 10,
};

#define MISS_CHANCE 0.05

/* The number of samples above the true quantile is binomial. This walks up its distribution. */
struct binomial_walk {
    size_t trials, successes;
    double log_odds, log_mass;
    double at_most; /* the chance of no more than `successes` */
};

static struct binomial_walk walk_on(struct binomial_walk walk)
{
    walk.log_mass +=
        walk.log_odds + log((double)(walk.trials - walk.successes) / (double)(walk.successes + 1));
    walk.successes++;
    walk.at_most += exp(walk.log_mass);
    return walk;
}

struct interval sorted_upper_quantile_interval(const double *sorted, size_t count, double quantile)
{
    struct binomial_walk walk = {count, 0, log((1 - quantile) / quantile),
                                 (double)count * log(quantile), pow(quantile, (double)count)};

    if (walk.at_most > MISS_CHANCE)
        return (struct interval){NAN, NAN};
    while (walk.successes + 1 < count && walk_on(walk).at_most <= MISS_CHANCE / 2)
        walk = walk_on(walk);

    /* The lower end may miss as often as the upper one leaves room for. */
    double high = sorted[count - 1 - walk.successes], room = MISS_CHANCE - walk.at_most;
    while (walk.successes + 1 < count && 1 - walk.at_most > room)
        walk = walk_on(walk);
    return (struct interval){sorted[count - 1 - walk.successes], high};
}

double mean_of(const double *values, size_t count)
{
    double sum = 0;

    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum / (double)count;
}

double mean_margin(const double *values, size_t count)
{
    if (count < 2)
        return NAN;

    double mean = mean_of(values, count), squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);

    double freedom = (double)(count - 1);
    return student_critical(MISS_CHANCE, freedom) * sqrt(squares / freedom / (double)count);
}

double batch_margin(const double *values, size_t count)
{
    size_t batches = MIN(MAX(count / 2, 2), MAX_BATCHES);
    double means[MAX_BATCHES];

    for (size_t i = 0; i < batches; i++) {
        size_t from = count * i / batches, to = count * (i + 1) / batches;

        means[i] = mean_of(values + from, to - from);
    }
    return mean_margin(means, batches);
}

double batch_mean_margin(const double *values, size_t count)
{
    return count / MAX_BATCHES < 2 ? NAN : batch_margin(values, count);
}
