#include "workload/latency.h"

#include <math.h>

enum {
    BUCKETS_PER_OCTAVE = 1 << LATENCY_FRACTION_BITS,
};

/* The chance that samples miss a quantile altogether, as in sorted_upper_quantile(). */
static const double MAX_MISS_CHANCE = 0.05;

/* The first two octaves hold one value to a bucket. */
static size_t bucket_of(uint64_t latency_ns)
{
    unsigned top_bit = 63 - (unsigned)__builtin_clzll(latency_ns | BUCKETS_PER_OCTAVE);
    unsigned shift = top_bit - LATENCY_FRACTION_BITS;
    size_t bucket = (size_t)shift * BUCKETS_PER_OCTAVE + (size_t)(latency_ns >> shift);

    return MIN(bucket, LATENCY_BUCKETS - 1);
}

static uint64_t middle_ns(const struct latency_histogram *histogram, size_t bucket)
{
    size_t shift = MAX(bucket / BUCKETS_PER_OCTAVE, 1) - 1;
    uint64_t low_ns = (uint64_t)(bucket - shift * BUCKETS_PER_OCTAVE) << shift;
    uint64_t value_ns = low_ns + (UINT64_C(1) << shift) / 2;

    return MIN(MAX(value_ns, histogram->min_ns), histogram->max_ns);
}

void latency_add(struct latency_histogram *histogram, uint64_t latency_ns)
{
    if (histogram->count++ == 0 || latency_ns < histogram->min_ns)
        histogram->min_ns = latency_ns;
    histogram->max_ns = MAX(histogram->max_ns, latency_ns);
    histogram->sum_ns += latency_ns;
    histogram->buckets[bucket_of(latency_ns)]++;
}

void latency_merge(struct latency_histogram *into, const struct latency_histogram *from)
{
    if (from->count == 0)
        return;
    into->min_ns = into->count ? MIN(into->min_ns, from->min_ns) : from->min_ns;
    into->max_ns = MAX(into->max_ns, from->max_ns);
    into->count += from->count;
    into->sum_ns += from->sum_ns;
    for (size_t bucket = bucket_of(from->min_ns); bucket <= bucket_of(from->max_ns); bucket++)
        into->buckets[bucket] += from->buckets[bucket];
}

double latency_quantile_ns(const struct latency_histogram *histogram, double quantile)
{
    double count = (double)histogram->count;

    if (histogram->count == 0 || pow(quantile, count) > MAX_MISS_CHANCE)
        return NAN;

    /* The product may be rounded to just above a whole number. */
    uint64_t rank = (uint64_t)ceil(quantile * count * (1 - 1e-15));
    size_t bucket = bucket_of(histogram->min_ns);
    for (uint64_t seen = histogram->buckets[bucket]; seen < rank;)
        seen += histogram->buckets[++bucket];
    return (double)middle_ns(histogram, bucket);
}

uint64_t latency_count_above(const struct latency_histogram *histogram, uint64_t latency_ns)
{
    uint64_t count = 0;

    if (latency_ns >= histogram->max_ns)
        return 0;
    for (size_t bucket = bucket_of(latency_ns); bucket <= bucket_of(histogram->max_ns); bucket++) {
        if (middle_ns(histogram, bucket) > latency_ns)
            count += histogram->buckets[bucket];
    }
    return MAX(count, 1);
}
