/* The interval of one difference, and what it is called. */
#include <stdlib.h>

#include "advise/figures_reader.h"
#include "report/compare.h"

/* Of a saved interval. Loads and idle phases have ten batches; the others have more behind them. */
#define SAVED_FREEDOM 9

static const struct difference no_difference = {{NAN, NAN}, {NAN, NAN}};

static bool is_metric(const struct figure *figure, const char *name)
{
    return strcmp(figure->metric->name, name) == 0;
}

/* The row of `states` that a figure came from, or NULL. */
static const json_t *state_of(const struct figure *figure)
{
    const json_t *state;

    saved_foreach (state, figure->document, "states")
        if (figure->ps >= 0 && saved_ps(state, "ps") == figure->ps &&
            (!saved_text(state, "profile") || saved_text_is(state, "profile", figure->profile)))
            return state;
    return NULL;
}

static struct sample samples_of(const struct figure *figure)
{
    return (struct sample){figure->samples, figure->sample_count};
}

/* A tail's samples all have the twins' median taken off. This is how wrong that may be, or NAN. */
static double twin_error_us(const struct figure *figure, double miss)
{
    const json_t *twins = saved_value(state_of(figure), "samples.twin_read_us");
    size_t count = json_array_size(twins);
    double *sorted = count ? calloc(count, sizeof(*sorted)) : NULL;

    if (!sorted)
        return NAN;
    for (size_t i = 0; i < count; i++)
        sorted[i] = json_number_value(json_array_get(twins, i));
    sort_ascending(sorted, count);

    struct estimate median = median_estimate((struct sample){sorted, count}, miss);
    free(sorted);
    return fmax(median.high - median.value, median.value - median.low);
}

static struct estimate percent_estimate(const struct figure *figure, double miss)
{
    struct estimate share =
        share_estimate(figure->value / 100, saved_number(state_of(figure), "trials"), miss);

    return (struct estimate){figure->value, 100 * share.low, 100 * share.high};
}

static struct estimate saved_estimate(const struct figure *figure, double miss)
{
    return estimate_at_level((struct estimate){figure->value, figure->low, figure->high},
                             SAVED_FREEDOM, miss);
}

/* The saved value is what is shown, so the interval is placed around that. */
static struct estimate ranked_estimate(const struct figure *figure, double miss)
{
    struct estimate median = median_estimate(samples_of(figure), miss);
    double offset = figure->value - median.value;

    return (struct estimate){figure->value, median.low + offset, median.high + offset};
}

static struct judgement within_runs(const struct figure *a, const struct figure *b, double miss)
{
    struct judgement judgement = {.reason = "too few samples for this many comparisons"};
    struct estimate (*estimate)(const struct figure *, double) = saved_estimate;

    if (isnan(a->low) || isnan(b->low))
        return (struct judgement){.difference = no_difference, .reason = "it has no interval"};
    if (a->samples && b->samples && a->quantile > 0.5) {
        judgement.method = "tail-ranks";
        judgement.difference =
            difference_of_tails(samples_of(a), twin_error_us(a, miss), samples_of(b),
                                twin_error_us(b, miss), a->quantile, miss);
        return judgement;
    }
    judgement.method = "intervals";
    if (a->samples && b->samples) {
        judgement.method = "ranks";
        estimate = ranked_estimate;
    } else if (is_metric(a, "wake_over_claim_percent")) {
        judgement.method = "shares";
        estimate = percent_estimate;
    }
    judgement.difference = difference_of_estimates(estimate(a, miss), estimate(b, miss));
    return judgement;
}

/* Runs of one drive are alike, so they count singly only where no side has a second drive. */
static struct judgement between_runs(const struct cell *a, const struct cell *b, double miss)
{
    bool by_unit = a->unit_count > 1 || b->unit_count > 1;
    struct sample runs[] = {{a->runs, a->run_count}, {b->runs, b->run_count}};
    struct sample units[] = {{a->units, a->unit_count}, {b->units, b->unit_count}};
    const struct sample *samples = by_unit ? units : runs;

    return (struct judgement){
        .difference = difference_of_means(samples[0], samples[1], miss),
        .method = by_unit ? "units" : "runs",
        .reason = "it does not vary between runs, so it has no interval",
    };
}

static const char *why_incomparable(const struct cell *a, const struct cell *b)
{
    const json_t *state_a = state_of(a->figure), *state_b = state_of(b->figure);

    if (a->no_wake || b->no_wake)
        return "the drive may not have slept (no-wake)";
    if (is_metric(a->figure, "wake_max_us"))
        return "a maximum has no interval";
    if (is_metric(a->figure, "wake_over_claim_percent") &&
        saved_number(state_a, "limit_us") != saved_number(state_b, "limit_us"))
        return "the claims differ";
    if (state_a && state_b &&
        json_is_true(saved_value(state_a, "operational")) !=
            json_is_true(saved_value(state_b, "operational")))
        return "it is a sleep state on one side only";
    return NULL;
}

static enum call call_of(const struct cell *a, const struct cell *b, struct difference difference,
                         double threshold_percent)
{
    enum better better = a->figure->metric->better;
    double share = threshold_percent / 100;
    bool higher = difference.absolute.low > 0, lower = difference.absolute.high < 0;

    if ((higher || lower) && fabs(b->value - a->value) >= share * fabs(a->value)) {
        if (better == BETTER_NEITHER)
            return higher ? CALL_HIGHER : CALL_LOWER;
        return higher == (better == BETTER_HIGHER) ? CALL_BETTER : CALL_WORSE;
    }
    if (difference.ratio.low >= 1 - share && difference.ratio.high <= 1 + share)
        return CALL_SAME;
    return CALL_UNCLEAR;
}

struct judgement compare_judge(const struct cell *baseline, const struct cell *other, double miss,
                               double threshold_percent)
{
    if (!baseline->run_count || !other->run_count) {
        const struct figure *lacking = (baseline->run_count ? other : baseline)->figure;

        return (struct judgement){CALL_MISSING, no_difference, NULL,
                                  lacking ? lacking->reason : "it was not measured"};
    }

    const char *reason = why_incomparable(baseline, other);
    if (reason)
        return (struct judgement){CALL_UNJUDGED, no_difference, NULL, reason};

    struct judgement judgement = baseline->run_count > 1 || other->run_count > 1
                                     ? between_runs(baseline, other, miss)
                                     : within_runs(baseline->figure, other->figure, miss);
    if (isnan(judgement.difference.absolute.low))
        return (struct judgement){CALL_UNJUDGED, no_difference, NULL, judgement.reason};
    judgement.call = call_of(baseline, other, judgement.difference, threshold_percent);
    judgement.reason = NULL;
    return judgement;
}
