#include "stats/steps.h"

#include <math.h>
#include <stdlib.h>

#include "base/util.h"

enum {
    MAX_LEVELS = 128,
    BISECTIONS = 48,
};

#define LEVEL_RATIO 1.1
/* A level's own scatter, as a share of it. */
#define LEVEL_SCATTER 0.1
/* Losses are negative log likelihoods. */
#define HIGH_OUTLIER_LOSS 6.0
#define LOW_OUTLIER_LOSS 8.0
#define STEP_PENALTY 5.0
/* The most that one point says of its side of a step: a busy host delays one read in ten. */
#define MAX_EVIDENCE_RISEN 2.3
#define MAX_EVIDENCE_NOT_RISEN 4.5
#define Z_95 1.96

static double loss(double y, double noise, double level)
{
    double scatter = LEVEL_SCATTER * level;
    double square = (y - level) * (y - level) / (2 * (noise * noise + scatter * scatter));

    if (y < level)
        return MIN(square, LOW_OUTLIER_LOSS);
    return HIGH_OUTLIER_LOSS * square / (HIGH_OUTLIER_LOSS + square);
}

static size_t choose_levels(const struct point *points, size_t count, double least,
                            double levels[MAX_LEVELS])
{
    double highest = least;
    size_t used = 2;

    for (size_t i = 0; i < count; i++)
        highest = MAX(highest, points[i].y);
    levels[0] = 0;
    levels[1] = least;
    for (; used < MAX_LEVELS && levels[used - 1] < highest; used++)
        levels[used] = levels[used - 1] * LEVEL_RATIO;
    return used;
}

/* Extends the best path to each level by one point, and notes the level that it came from. */
static void advance(const struct point *point, const double *levels, size_t level_count,
                    double *totals, uint8_t *came_from)
{
    double best_below = INFINITY;
    size_t best_level = 0;

    for (size_t level = 0; level < level_count; level++) {
        double stay = totals[level], rise = best_below + STEP_PENALTY;

        came_from[level] = (uint8_t)(rise < stay ? best_level : level);
        totals[level] = MIN(rise, stay) + loss(point->y, point->noise, levels[level]);
        if (stay < best_below) {
            best_below = stay;
            best_level = level;
        }
    }
}

static void prepend_step(struct staircase *staircase, size_t first, double level)
{
    staircase->count = MIN(staircase->count + 1, MAX_STEPS);
    for (size_t i = staircase->count - 1; i > 0; i--) {
        staircase->first[i] = staircase->first[i - 1];
        staircase->level[i] = staircase->level[i - 1];
    }
    staircase->first[0] = first;
    staircase->level[0] = level;
}

int steps_find(const struct point *points, size_t count, double least_level,
               struct staircase *staircase)
{
    double levels[MAX_LEVELS], totals[MAX_LEVELS] = {0};
    size_t level_count = choose_levels(points, count, least_level, levels), level = 0;
    uint8_t *came_from = calloc(count + 1, level_count);

    *staircase = (struct staircase){0};
    if (!came_from)
        return -ENOMEM;
    for (size_t i = 1; i < level_count; i++)
        totals[i] = INFINITY;
    for (size_t i = 0; i < count; i++)
        advance(&points[i], levels, level_count, totals, &came_from[i * level_count]);
    for (size_t i = 1; i < level_count; i++)
        if (totals[i] < totals[level])
            level = i;
    for (size_t i = count; i-- > 0;) {
        size_t before = came_from[i * level_count + level];

        if (before != level)
            prepend_step(staircase, i, levels[level]);
        level = before;
    }
    free(came_from);
    return 0;
}

struct rise {
    const struct point *points;
    size_t count;
    double before;
    double after;
    struct interval range;
    double peak; /* of the log likelihood, which would overflow without it */
};

static double evidence_not_risen(const struct rise *rise, size_t index)
{
    const struct point *point = &rise->points[index];
    double y = MIN(point->y, rise->after);
    double evidence = loss(y, point->noise, rise->after) - loss(y, point->noise, rise->before);

    return MAX(-MAX_EVIDENCE_RISEN, MIN(evidence, MAX_EVIDENCE_NOT_RISEN));
}

/*
 * Adds up the likelihood of the rise's place, evenly in log x, until it reaches `wanted`. Returns
 * that place, and leaves the sum in `*mass`.
 */
static double integrate(const struct rise *rise, double wanted, double *mass)
{
    double from = rise->range.low, log_likelihood = -rise->peak;

    *mass = 0;
    for (size_t i = 0; i <= rise->count; i++) {
        double to = i < rise->count ? rise->points[i].x : rise->range.high;

        to = MAX(from, MIN(to, rise->range.high));

        double density = exp(log_likelihood), part = density * log(to / from);
        if (part > 0 && *mass + part >= wanted)
            return from * exp((wanted - *mass) / density);
        *mass += part;
        from = to;
        if (i < rise->count)
            log_likelihood += evidence_not_risen(rise, i);
    }
    return from;
}

struct estimate step_locate(const struct point *points, size_t count, double before, double after,
                            struct interval range)
{
    struct rise rise = {points, count, before, after, range, 0};
    double sum = 0, total, mass;

    for (size_t i = 0; i < count; i++) {
        sum += evidence_not_risen(&rise, i);
        rise.peak = MAX(rise.peak, sum);
    }
    integrate(&rise, INFINITY, &total);

    struct estimate place = {.value = integrate(&rise, 0.5 * total, &mass)};
    /* Wider than 95% on paper, since the likelihood is only a model of the noise. */
    place.interval.low = integrate(&rise, 0.01 * total, &mass);
    place.interval.high = integrate(&rise, 0.99 * total, &mass);
    return place;
}

struct samples {
    const double *upper;
    size_t upper_count;
    const double *lower;
    size_t lower_count;
};

static double differences_up_to(const struct samples *samples, double limit)
{
    size_t count = 0, skipped = 0;

    for (size_t i = 0; i < samples->upper_count; i++) {
        while (skipped < samples->lower_count &&
               samples->upper[i] - samples->lower[skipped] > limit)
            skipped++;
        count += samples->lower_count - skipped;
    }
    return (double)count;
}

/* Counts from 1. By bisection, as there may be too many differences to list. */
static double difference_at_rank(const struct samples *samples, double rank)
{
    double low = samples->upper[0] - samples->lower[samples->lower_count - 1];
    double high = samples->upper[samples->upper_count - 1] - samples->lower[0];

    for (unsigned i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;

        if (differences_up_to(samples, middle) >= rank)
            high = middle;
        else
            low = middle;
    }
    return high;
}

struct estimate sorted_shift(const double *upper, size_t upper_count, const double *lower,
                             size_t lower_count)
{
    struct samples samples = {upper, upper_count, lower, lower_count};
    struct estimate shift = {NAN, {NAN, NAN}};
    double pairs = (double)upper_count * (double)lower_count;
    double deviation = sqrt(pairs * (double)(upper_count + lower_count + 1) / 12);
    double rank = floor(pairs / 2 - Z_95 * deviation + 0.5);

    if (!upper_count || !lower_count)
        return shift;
    shift.value = (difference_at_rank(&samples, ceil(pairs / 2)) +
                   difference_at_rank(&samples, floor(pairs / 2) + 1)) /
                  2;
    if (rank >= 1)
        shift.interval = (struct interval){difference_at_rank(&samples, rank),
                                           difference_at_rank(&samples, pairs + 1 - rank)};
    return shift;
}
