/* Latencies in fixed memory: buckets that are under 1% wide, from a nanosecond to hours. */
#pragma once

#include "base/util.h"

enum {
    LATENCY_FRACTION_BITS = 7,
    LATENCY_BUCKETS = 38 << LATENCY_FRACTION_BITS,
};

/* Start from all zeros. */
struct latency_histogram {
    uint64_t count;
    uint64_t sum_ns;
    uint64_t min_ns;
    uint64_t max_ns;
    uint64_t buckets[LATENCY_BUCKETS];
};

void latency_add(struct latency_histogram *histogram, uint64_t latency_ns);
void latency_merge(struct latency_histogram *into, const struct latency_histogram *from);

/* NAN if too few samples support it. */
double latency_quantile_ns(const struct latency_histogram *histogram, double quantile);
/* A bucket counts whole, on the side where its middle is. */
uint64_t latency_count_above(const struct latency_histogram *histogram, uint64_t latency_ns);
