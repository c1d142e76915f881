/* Seeded random numbers (SplitMix64), so that a run can be repeated. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct random {
    uint64_t state;
};

/* Streams with different numbers are unrelated, even under one seed. */
struct random random_stream(uint64_t seed, uint64_t stream);

uint64_t random_next(struct random *random);

/* In [0, bound); `bound` is above 0. */
uint64_t random_below(struct random *random, uint64_t bound);

/* The numbers 0 to count - 1, shuffled. */
void random_order(struct random *random, size_t *order, size_t count);

/* In [0, 1). */
double random_unit(struct random *random);

/* Mean 0, standard deviation 1. */
double random_normal(struct random *random);
