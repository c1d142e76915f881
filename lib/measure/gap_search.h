/*
 * Finds how long each state must be left alone before its wake cost stops changing. Some firmware
 * sleeps long after its entry latency, and a read before then would show no cost.
 */
#pragma once

#include "measure/pairs.h"

#define FULL_PROBE_GAP_NS NS_PER_S

struct gap_search {
    unsigned ps;
    struct pairs probes;

    uint64_t gap_ns;         /* out: the gap for the trials proper */
    uint64_t longest_gap_ns; /* out: below FULL_PROBE_GAP_NS if other I/O allowed no more */
    double cost_ns;          /* out: a first estimate */
    bool late;               /* out: the claimed entry latency was not enough */
    bool unsettled;          /* out: only the longest gap gave that gap's cost */
};

/* The states are searched together, because they can share their slowest twins. */
int gap_search_run(struct run *run, struct gap_search *const *searches, size_t count);
