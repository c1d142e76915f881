#include "measure/stress_gaps.h"

#include <math.h>

/* Steps of the golden ratio leave the window evenly covered whenever the run stops. */
#define GOLDEN_STEP 0.6180339887498949
#define LONGEST_GAP_NS NS_PER_S

enum {
    SETTLED_TIME_DIVISOR = 4,
};

void stress_gaps_init(struct stress_gaps *gaps, uint64_t window_ns, uint64_t budget_ns,
                      struct random *random)
{
    *gaps = (struct stress_gaps){
        .window_ns = window_ns,
        .longest_ns = MAX(2 * window_ns, MIN(LONGEST_GAP_NS, budget_ns / 10)),
    };
    gaps->window_phase = random_unit(random);
    gaps->settled_phase = random_unit(random);
}

static double advance(double *phase)
{
    *phase = fmod(*phase + GOLDEN_STEP, 1);
    return *phase;
}

uint64_t stress_gaps_next(struct stress_gaps *gaps, uint64_t spent_ns)
{
    double window_ns = (double)gaps->window_ns;

    if (gaps->settled_ns + gaps->window_ns >= spent_ns / SETTLED_TIME_DIVISOR)
        return (uint64_t)(window_ns * advance(&gaps->window_phase));

    /* Most lie just past the window, where an entry that outlasts its claim would still be. */
    double exponent = pow(advance(&gaps->settled_phase), 2);
    uint64_t gap_ns = (uint64_t)(window_ns * pow((double)gaps->longest_ns / window_ns, exponent));

    gaps->settled_ns += gap_ns;
    return gap_ns;
}

void stress_gaps_cover(struct stress_gaps *gaps, uint64_t gap_ns)
{
    if (gap_ns >= gaps->window_ns)
        return;

    size_t i = (size_t)(gap_ns * COVERAGE_BINS / gaps->window_ns);
    gaps->bins[i].least_ns = gaps->bins[i].hit ? MIN(gaps->bins[i].least_ns, gap_ns) : gap_ns;
    gaps->bins[i].most_ns = MAX(gaps->bins[i].most_ns, gap_ns);
    gaps->bins[i].hit = true;
}

uint64_t stress_gaps_widest_hole_ns(const struct stress_gaps *gaps)
{
    uint64_t widest_ns = 0, last_ns = 0;

    for (size_t i = 0; i < COVERAGE_BINS; i++) {
        if (!gaps->bins[i].hit)
            continue;
        widest_ns = MAX(widest_ns, gaps->bins[i].least_ns - last_ns);
        widest_ns = MAX(widest_ns, gaps->bins[i].most_ns - gaps->bins[i].least_ns);
        last_ns = gaps->bins[i].most_ns;
    }
    return MAX(widest_ns, gaps->window_ns - last_ns);
}
