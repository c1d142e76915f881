#include "measure/gap_search.h"

#include <math.h>

#include "stats/quantile.h"

enum {
    MIN_SHORT_PAIRS = 3,
    MAX_SHORT_PAIRS = 15,
    /* A state that seems not to sleep gets more long trials: its verdict rests on them. */
    MIN_LONG_ROUNDS = 2,
    MAX_LONG_ROUNDS = 4,
    EXTRA_ROUNDS_IF_AWAKE = 2,
    VOTES = 3,
};

#define MIN_TOLERANCE_NS 50e3
#define RELATIVE_TOLERANCE 0.05
#define AWAKE_COST_NS 100e3

enum comparison {
    UNDECIDED,
    SAME,
    DIFFERENT,
};

struct candidate {
    struct gap_search *search;
    uint64_t short_gap_ns;
    double short_cost_ns;
    double noise_ns; /* of one pair's difference */
    size_t first_long;
    double long_cost_ns;
    enum comparison comparison;
};

static void report_progress(struct run *run)
{
    context_progress(run->context, "finding the idle gap", 0, NAN);
}

static int probe_short(struct run *run, struct candidate *candidate)
{
    struct gap_search *search = candidate->search;
    uint64_t gap_ns = candidate->short_gap_ns = trial_claimed_gap_ns(run, search->ps);
    uint64_t count = MAX(MIN_SHORT_PAIRS, MIN(MAX_SHORT_PAIRS, NS_PER_S / 4 / gap_ns));
    int error = 0;

    run->ps_under_test = (int)search->ps;
    report_progress(run);
    for (uint64_t i = 0; i < count && !error; i++)
        error = pairs_measure(run, &search->probes, trial_asleep(run, search->ps), gap_ns);
    if (error)
        return error;

    double *costs = pairs_sorted_costs(&search->probes, 0);
    search->cost_ns = candidate->short_cost_ns = sorted_median(costs, search->probes.count);
    search->longest_gap_ns = gap_ns;
    candidate->noise_ns = robust_deviation(costs, search->probes.count);
    candidate->first_long = search->probes.count;
    return 0;
}

static double tolerance_ns(double cost_ns)
{
    return fmax(MIN_TOLERANCE_NS, RELATIVE_TOLERANCE * cost_ns);
}

static enum comparison compare_long_with_short(struct candidate *candidate)
{
    const struct pairs *probes = &candidate->search->probes;
    size_t rounds = probes->count - candidate->first_long;
    double *costs = pairs_sorted_costs(probes, candidate->first_long);
    double short_ns = candidate->short_cost_ns;
    bool seems_awake = short_ns < fmax(AWAKE_COST_NS, candidate->noise_ns);
    size_t extra_rounds = seems_awake ? EXTRA_ROUNDS_IF_AWAKE : 0;

    candidate->long_cost_ns = sorted_median(costs, rounds);

    double change_ns = fabs(candidate->long_cost_ns - short_ns);
    double least_change_ns = fmax(costs[0] - short_ns, short_ns - costs[rounds - 1]);
    double allowed_ns = tolerance_ns(short_ns);
    double noise_ns = fmax(candidate->noise_ns, robust_deviation(costs, rounds));

    if (rounds >= MIN_LONG_ROUNDS + extra_rounds && change_ns <= allowed_ns + candidate->noise_ns)
        return SAME;
    if (rounds > MIN_LONG_ROUNDS && least_change_ns > allowed_ns + 3 * noise_ns)
        return DIFFERENT;
    if (rounds < MAX_LONG_ROUNDS + extra_rounds)
        return UNDECIDED;
    /* So few samples make a median's error about three times its textbook value. */
    return change_ns > allowed_ns + 3.5 * noise_ns / sqrt((double)rounds) ? DIFFERENT : SAME;
}

/* One trial for each undecided state and one twin for them all, in random order. */
static int probe_round(struct run *run, struct candidate *candidates, size_t count, uint64_t gap_ns)
{
    struct trial trials[MAX_POWER_STATES + 1];
    size_t order[MAX_POWER_STATES + 1] = {0};
    int error = 0;

    for (size_t i = 0; i <= count; i++) {
        size_t other = (size_t)random_below(&run->random, i + 1);

        order[i] = order[other];
        order[other] = i;
        trials[i] = i < count ? trial_asleep(run, candidates[i].search->ps) : trial_awake(run);
        trials[i].gap_ns = gap_ns;
        trials[i].patience_ns = 2 * gap_ns;
    }
    for (size_t step = 0; step <= count && !error; step++) {
        size_t i = order[step];

        if (i < count && candidates[i].comparison != UNDECIDED)
            continue;
        if (i < count)
            run->ps_under_test = (int)candidates[i].search->ps;
        report_progress(run);
        error = trial_run(run, &trials[i]);
    }
    for (size_t i = 0; i < count && !error; i++) {
        struct candidate *candidate = &candidates[i];

        if (candidate->comparison != UNDECIDED)
            continue;
        error = pairs_add(run->context, &candidate->search->probes, &trials[i], &trials[count]);
        if (!error)
            candidate->comparison = compare_long_with_short(candidate);
        if (candidate->comparison != UNDECIDED)
            candidate->search->longest_gap_ns = gap_ns;
    }
    return error;
}

/* Closes the states whose own gap is about as long already, and says whether any is left. */
static bool any_undecided(struct candidate *candidates, size_t count, uint64_t gap_ns)
{
    bool any = false;

    for (size_t i = 0; i < count; i++) {
        if (candidates[i].comparison == UNDECIDED && candidates[i].short_gap_ns >= gap_ns)
            candidates[i].comparison = SAME;
        any |= candidates[i].comparison == UNDECIDED;
    }
    return any;
}

static int probe_long(struct run *run, struct candidate *candidates, size_t count)
{
    uint64_t gap_ns = FULL_PROBE_GAP_NS;

    while (any_undecided(candidates, count, gap_ns)) {
        int error = probe_round(run, candidates, count, gap_ns);

        if (error && error != -EBUSY)
            return error;
        if (!error)
            continue;
        /* Other I/O leaves no such gap, so start again with a shorter one. */
        gap_ns /= 3;
        for (size_t i = 0; i < count; i++)
            candidates[i].first_long = candidates[i].search->probes.count;
    }
    return 0;
}

/* Whether the cost at this gap is that of the longest, by the majority of three pairs. */
static int has_settled(struct run *run, struct candidate *candidate, uint64_t gap_ns, bool *settled)
{
    struct pairs *probes = &candidate->search->probes;
    double long_ns = candidate->long_cost_ns;
    double allowed_ns = fmin(fabs(long_ns - candidate->short_cost_ns) / 2,
                             3 * (tolerance_ns(long_ns) + candidate->noise_ns));
    unsigned votes[2] = {0};

    while (MAX(votes[0], votes[1]) <= VOTES / 2) {
        report_progress(run);

        int error = pairs_measure(run, probes, trial_asleep(run, candidate->search->ps), gap_ns);
        if (error)
            return error;
        votes[fabs(*pairs_sorted_costs(probes, probes->count - 1) - long_ns) <= allowed_ns]++;
    }
    *settled = votes[1] > votes[0];
    return 0;
}

/* Bisects on a logarithmic scale. A wrong vote against can only make the gap longer. */
static int find_settling_gap(struct run *run, struct candidate *candidate, uint64_t *gap_ns)
{
    struct gap_search *search = candidate->search;
    uint64_t low_ns = candidate->short_gap_ns, high_ns = search->longest_gap_ns;

    run->ps_under_test = (int)search->ps;
    while (high_ns > low_ns + low_ns / 4) {
        uint64_t middle_ns = (uint64_t)sqrt((double)low_ns * (double)high_ns);
        bool settled;
        int error = has_settled(run, candidate, middle_ns, &settled);

        if (error)
            return error;
        *(settled ? &high_ns : &low_ns) = middle_ns;
    }
    search->late = true;
    search->unsettled = high_ns == search->longest_gap_ns;
    search->cost_ns = candidate->long_cost_ns;
    *gap_ns = high_ns;
    return 0;
}

int gap_search_run(struct run *run, struct gap_search *const *searches, size_t count)
{
    struct candidate candidates[MAX_POWER_STATES] = {0};
    int error = 0;

    for (size_t i = 0; i < count && !error; i++) {
        candidates[i].search = searches[i];
        error = probe_short(run, &candidates[i]);
    }
    if (!error)
        error = probe_long(run, candidates, count);
    for (size_t i = 0; i < count && !error; i++) {
        uint64_t gap_ns = candidates[i].short_gap_ns;

        if (candidates[i].comparison == DIFFERENT)
            error = find_settling_gap(run, &candidates[i], &gap_ns);
        /* The margin covers scatter in when the drive falls asleep. */
        searches[i]->gap_ns = gap_ns + gap_ns / 8 + NS_PER_MS / 2;
    }
    return error;
}
