#include "measure/gap_search.h"

#include <math.h>

#include "stats/quantile.h"

enum {
    /* A state that seems not to sleep gets more long trials: its verdict rests on them. */
    MIN_LONG_ROUNDS = 2,
    MAX_LONG_ROUNDS = 4,
    EXTRA_ROUNDS_IF_AWAKE = 2,
    VOTES = 3,
    MIN_PAIRS_FOR_TREND = 20,
};

#define MIN_TOLERANCE_NS 50e3
#define RELATIVE_TOLERANCE 0.05
#define CHEAP_GAP_NS (30 * NS_PER_MS)
#define AWAKE_COST_NS 100e3

enum comparison {
    UNDECIDED,
    SAME,
    DIFFERENT,
};

struct candidate {
    struct gap_search *search;
    double short_cost_ns;
    double noise_ns; /* of one pair's difference */
    double twin_ns;
    bool follows_gap; /* the first trials' cost varies with their jitter: they met the entry */
    size_t first_long;
    double long_noise_ns;
    enum comparison comparison;
};

static void report_progress(struct run *run)
{
    context_progress(run->context, "finding the idle gap", 0, NAN);
}

uint64_t gap_with_margin_ns(uint64_t gap_ns)
{
    return gap_ns + gap_ns / 8 + NS_PER_MS / 2;
}

static double tolerance_ns(double cost_ns)
{
    return fmax(MIN_TOLERANCE_NS, RELATIVE_TOLERANCE * cost_ns);
}

static struct candidate new_candidate(struct gap_search *search)
{
    const struct pairs *first = search->first;
    double *costs = pairs_sorted_costs(first, 0);
    struct candidate candidate = {.search = search,
                                  .short_cost_ns = sorted_median(costs, first->count)};
    double range_ns = costs[first->count * 9 / 10] - costs[first->count / 10];

    candidate.twin_ns = pairs_median(first, first->twin_ns);
    candidate.noise_ns = pairs_noise_at_like_gaps_ns(first);
    /* Under noise alone, the middle 80% spans about 2.6 deviations. */
    candidate.follows_gap =
        first->count >= MIN_PAIRS_FOR_TREND &&
        range_ns > 8 * candidate.noise_ns + tolerance_ns(candidate.short_cost_ns);
    search->longest_gap_ns = search->gap_ns;
    return candidate;
}

static bool seems_awake(const struct candidate *candidate)
{
    return candidate->short_cost_ns < fmax(AWAKE_COST_NS, candidate->noise_ns / 2);
}

/* The host only ever adds delay, so of a few pairs, the fastest reads say the most. */
static double fastest_cost_ns(const struct pairs *pairs, size_t first)
{
    double read_ns = INFINITY, twin_ns = INFINITY;

    for (size_t i = first; i < pairs->count; i++) {
        read_ns = fmin(read_ns, pairs->read_ns[i]);
        twin_ns = fmin(twin_ns, pairs->twin_ns[i]);
    }
    return read_ns - twin_ns;
}

static enum comparison compare_long_with_short(struct candidate *candidate)
{
    struct gap_search *search = candidate->search;
    size_t rounds = search->long_pairs = search->probes.count - candidate->first_long;
    size_t extra_rounds = seems_awake(candidate) ? EXTRA_ROUNDS_IF_AWAKE : 0;
    double *costs = pairs_sorted_costs(&search->probes, candidate->first_long);
    double short_ns = candidate->short_cost_ns, allowed_ns = tolerance_ns(short_ns);

    search->long_cost_ns = sorted_median(costs, rounds);

    double change_ns =
        fmin(fabs(search->long_cost_ns - short_ns),
             fabs(fastest_cost_ns(&search->probes, candidate->first_long) - short_ns));
    double least_change_ns = fmax(costs[0] - short_ns, short_ns - costs[rounds - 1]);
    double spread_ns = robust_deviation(costs, rounds);
    /* So few pairs may agree by chance, and a host that is slower after long gaps is noisier. */
    double coldness_ns = pairs_median(&search->probes, search->probes.twin_ns) - candidate->twin_ns;
    double noise_ns = fmax(candidate->noise_ns + fmax(coldness_ns, 0) / 4, spread_ns);

    candidate->long_noise_ns = noise_ns;
    if (rounds >= MIN_LONG_ROUNDS + extra_rounds && change_ns <= allowed_ns + candidate->noise_ns)
        return SAME;
    if (rounds > MIN_LONG_ROUNDS && least_change_ns > allowed_ns + 6 * noise_ns)
        return DIFFERENT;
    if (rounds < MAX_LONG_ROUNDS + extra_rounds)
        return UNDECIDED;
    /* About three standard errors of a median. */
    return change_ns > allowed_ns + 4 * noise_ns / sqrt((double)rounds) ? DIFFERENT : SAME;
}

/* One trial for each undecided state and one twin for them all, in random order. */
static int probe_round(struct run *run, struct candidate *candidates, size_t count, uint64_t gap_ns)
{
    struct trial trials[MAX_POWER_STATES + 1];
    size_t order[MAX_POWER_STATES + 1] = {0};
    int error = 0;

    random_order(&run->random, order, count + 1);
    for (size_t i = 0; i <= count; i++) {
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
        if (candidates[i].comparison == UNDECIDED && candidates[i].search->gap_ns >= gap_ns)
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
    double long_ns = candidate->search->long_cost_ns;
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

static void lengthen(struct gap_search *search, uint64_t gap_ns)
{
    /* Other I/O may leave no longer gap than those that were tried. */
    gap_ns = MIN(gap_ns, search->longest_gap_ns);
    search->lengthened |= gap_ns > search->gap_ns;
    search->gap_ns = MAX(search->gap_ns, gap_ns);
}

/* Bisects on a logarithmic scale. A wrong vote against can only make the gap longer. */
static int find_settling_gap(struct run *run, struct candidate *candidate)
{
    struct gap_search *search = candidate->search;
    uint64_t low_ns = search->gap_ns, high_ns = search->longest_gap_ns;

    run->ps_under_test = (int)search->ps;
    while (high_ns > low_ns + low_ns / 4) {
        uint64_t middle_ns = (uint64_t)sqrt((double)low_ns * (double)high_ns);
        bool settled;
        int error = has_settled(run, candidate, middle_ns, &settled);

        if (error)
            return error;
        *(settled ? &high_ns : &low_ns) = middle_ns;
    }
    lengthen(search, gap_with_margin_ns(high_ns));
    return 0;
}

/* Whether single pairs can tell the two costs apart, as bisecting needs. */
static bool stands_out(const struct candidate *candidate)
{
    double change_ns = fabs(candidate->search->long_cost_ns - candidate->short_cost_ns);

    return change_ns > 3 * candidate->long_noise_ns && change_ns > 5 * candidate->noise_ns;
}

int gap_search_run(struct run *run, struct gap_search *const *searches, size_t count)
{
    struct candidate candidates[MAX_POWER_STATES] = {0};
    uint64_t late_gap_ns = 0;

    for (size_t i = 0; i < count; i++)
        candidates[i] = new_candidate(searches[i]);

    int error = probe_long(run, candidates, count);
    for (size_t i = 0; i < count && !error; i++) {
        searches[i]->changed = candidates[i].comparison == DIFFERENT;
        if (searches[i]->changed && stands_out(&candidates[i]))
            error = find_settling_gap(run, &candidates[i]);
        else if (!searches[i]->changed && candidates[i].follows_gap)
            lengthen(searches[i], 3 * searches[i]->gap_ns);
        if (searches[i]->lengthened)
            late_gap_ns = MAX(late_gap_ns, searches[i]->gap_ns);
    }

    /* Firmware that is late for one state is likely late for another, where noise hides it. */
    for (size_t i = 0; i < count && !error; i++) {
        if (searches[i]->lengthened)
            continue;
        if (searches[i]->changed)
            lengthen(searches[i], late_gap_ns ? late_gap_ns : searches[i]->longest_gap_ns);
        else if (seems_awake(&candidates[i]) || late_gap_ns < CHEAP_GAP_NS)
            lengthen(searches[i], late_gap_ns);
    }
    return error;
}
