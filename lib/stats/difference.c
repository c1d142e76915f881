#include "stats/difference.h"

#include <math.h>
#include <sys/param.h>

#include "stats/intervals.h"
#include "stats/student.h"

static const struct difference unknown = {{NAN, NAN}, {NAN, NAN}};

/* The ratios r at which b - r a is just its own margin away from 0, as in Fieller's method. */
static struct interval ratio_of(struct estimate a, struct estimate b)
{
    if (!(a.low > 0 && b.value >= 0))
        return unknown.ratio;

    /* Each is the value squared, less the square of one of its margins. */
    double a_down = a.low * (2 * a.value - a.low), a_up = a.high * (2 * a.value - a.high);
    double b_down = b.low * (2 * b.value - b.low), b_up = b.high * (2 * b.value - b.high);
    double product = a.value * b.value, square = product * product;

    return (struct interval){
        b.low > 0 ? b_down / (product + sqrt(fmax(square - a_up * b_down, 0)))
                  : (product - sqrt(fmax(square - a_down * b_down, 0))) / a_down,
        (product + sqrt(fmax(square - a_down * b_up, 0))) / a_down,
    };
}

struct difference difference_of_estimates(struct estimate a, struct estimate b)
{
    double change = b.value - a.value;

    if (!isfinite(a.low + a.high + b.low + b.high + change))
        return unknown;
    return (struct difference){
        {change - hypot(b.value - b.low, a.high - a.value),
         change + hypot(b.high - b.value, a.value - a.low)},
        ratio_of(a, b),
    };
}

struct estimate median_estimate(struct sample sorted, double miss)
{
    double median = sorted_median(sorted.values, sorted.count);
    double log_mass = -(double)sorted.count * M_LN2, below = 0;
    size_t rank = 0;

    for (; rank < sorted.count / 2; rank++) {
        below += exp(log_mass);
        if (below > miss / 2)
            break;
        log_mass += log((double)(sorted.count - rank) / (double)(rank + 1));
    }
    if (rank == 0)
        return (struct estimate){median, NAN, NAN};
    return (struct estimate){median, sorted.values[rank - 1], sorted.values[sorted.count - rank]};
}

struct estimate share_estimate(double share, double trials, double z)
{
    if (!(share >= 0 && share <= 1 && trials > 0))
        return (struct estimate){NAN, NAN, NAN};

    double hits = share * trials;
    double centre = (hits + z * z / 2) / (trials + z * z);
    double margin = z * sqrt(hits * (1 - share) + z * z / 4) / (trials + z * z);

    return (struct estimate){share, share > 0 ? centre - margin : 0,
                             share < 1 ? centre + margin : 1};
}

double widening_to_level(double freedom, double miss)
{
    return student_critical(miss, freedom) / student_critical(0.05, freedom);
}

static double log_choose(size_t count, size_t chosen)
{
    int sign;

    return lgamma_r((double)count + 1, &sign) - lgamma_r((double)chosen + 1, &sign) -
           lgamma_r((double)(count - chosen) + 1, &sign);
}

/* The chance that exactly `own` of the `top` largest values come from the first sample. */
static double top_mass(size_t own_count, size_t other_count, size_t top, size_t own)
{
    if (own > own_count || top - own > other_count)
        return 0;
    return exp(log_choose(own_count, own) + log_choose(other_count, top - own) -
               log_choose(own_count + other_count, top));
}

/* A value of each sample, such that `low` is above `high` with at most `chance` if they are alike.
 */
static struct interval tail_ends(struct sample low, struct sample high, double quantile,
                                 double chance)
{
    size_t total = low.count + high.count;
    size_t top = MAX((size_t)lround((1 - quantile) * (double)total), 1);

    while (top <= total / 4 && top_mass(low.count, high.count, top, top) > chance)
        top++;
    if (top > total / 4)
        return unknown.absolute;

    size_t own = top;
    double at_least = top_mass(low.count, high.count, top, own);
    while (own > 1 && (at_least += top_mass(low.count, high.count, top, own - 1)) <= chance)
        own--;
    if (own > low.count || top - own >= high.count)
        return unknown.absolute;
    return (struct interval){low.values[low.count - own],
                             high.values[high.count - 1 - (top - own)]};
}

struct difference difference_of_tails(struct sample sorted_a, double slack_a,
                                      struct sample sorted_b, double slack_b, double quantile,
                                      double miss)
{
    struct interval least = tail_ends(sorted_b, sorted_a, quantile, miss / 2);
    struct interval most = tail_ends(sorted_a, sorted_b, quantile, miss / 2);
    struct interval a = {most.low - slack_a, least.high + slack_a};
    struct interval b = {least.low - slack_b, most.high + slack_b};

    if (!isfinite(a.low + a.high + b.low + b.high))
        return unknown;
    return (struct difference){
        {b.low - a.high, b.high - a.low},
        a.low > 0 && b.low >= 0 ? (struct interval){b.low / a.high, b.high / a.low} : unknown.ratio,
    };
}

struct moments {
    double count, mean, squares;
};

static struct moments moments_of(struct sample sample)
{
    struct moments moments = {(double)sample.count, mean_of(sample.values, sample.count), 0};

    for (size_t i = 0; i < sample.count; i++)
        moments.squares += pow(sample.values[i] - moments.mean, 2);
    /* The mean of equal values may be rounded. */
    if (moments.squares <= pow(1e-12 * moments.mean, 2))
        moments.squares = 0;
    return moments;
}

static struct estimate mean_estimate(struct moments moments, double variance, double t)
{
    double margin = t * sqrt(variance / moments.count);

    return (struct estimate){moments.mean, moments.mean - margin, moments.mean + margin};
}

static struct difference welch(struct moments a, struct moments b, double miss)
{
    double variance_a = a.squares / (a.count - 1), variance_b = b.squares / (b.count - 1);
    double part_a = variance_a / a.count, part_b = variance_b / b.count;
    double weight = part_a / (part_a + part_b);
    double t = student_critical(
        miss, 1 / (weight * weight / (a.count - 1) + pow(1 - weight, 2) / (b.count - 1)));

    return difference_of_estimates(mean_estimate(a, variance_a, t),
                                   mean_estimate(b, variance_b, t));
}

/* Welch's alone is too narrow when a small side's values happen to agree. */
struct difference difference_of_means(struct sample a, struct sample b, double miss)
{
    if (!a.count || !b.count)
        return unknown;

    struct moments of_a = moments_of(a), of_b = moments_of(b);
    double freedom = of_a.count + of_b.count - 2, squares = of_a.squares + of_b.squares;
    if (!(squares > 0 && isfinite(squares)))
        return unknown;

    double t = student_critical(miss, freedom);
    struct difference pooled = difference_of_estimates(mean_estimate(of_a, squares / freedom, t),
                                                       mean_estimate(of_b, squares / freedom, t));
    if (a.count == 1 || b.count == 1)
        return pooled;

    struct difference apart = welch(of_a, of_b, miss);
    return apart.absolute.high > pooled.absolute.high ? apart : pooled;
}
