/* Linux's rule for building an APST table, forwards and backwards. */
#pragma once

#include "nvme/apst_table.h"

#define APST_UNLIMITED UINT64_MAX

enum apst_parameter {
    APST_MAX_LATENCY_US, /* the drive's PM QoS; the rest are module parameters */
    APST_PRIMARY_TIMEOUT_MS,
    APST_PRIMARY_TOLERANCE_US,
    APST_SECONDARY_TIMEOUT_MS,
    APST_SECONDARY_TOLERANCE_US,
    APST_PARAMETER_COUNT,
};

struct apst_policy {
    uint64_t values[APST_PARAMETER_COUNT];
};

extern const struct apst_policy apst_linux_default;

/* What the rule makes of a state. */
enum apst_choice {
    APST_OFF,
    APST_OPERATIONAL,
    APST_QUIRKED,
    APST_EXIT_TOO_SLOW,
    APST_OVER_TOLERANCE,
    APST_TIER_TAKEN,
    APST_NO_SOURCE,  /* PS0: no state lies above it */
    APST_ZERO_TIMER, /* legacy rule: unreported latencies give 0 ms, which means never */
    APST_PRIMARY,
    APST_SECONDARY,
    APST_LEGACY,
};

struct apst_plan {
    struct apst_table table;
    enum apst_choice choices[MAX_POWER_STATES];
};

bool apst_policy_is_legacy(const struct apst_policy *policy);

/* Entry plus exit latency. */
uint64_t round_trip_us(const struct power_state *state);

struct apst_plan apst_plan(const struct identity *identity, unsigned quirks,
                           const struct apst_policy *policy);

/* Whether `table` is what the policy gives under the quirk no_deepest_ps, and not without it. */
bool apst_table_shuns_deepest(const struct identity *identity, const struct apst_policy *policy,
                              const struct apst_table *table);

/*
 * Changes `policy` so that Linux builds `wanted`, keeping its latency limit where that is possible,
 * and always under `keep_limit`. On failure `policy` is the nearest miss.
 */
bool apst_policy_solve(const struct identity *identity, unsigned quirks,
                       const struct apst_table *wanted, bool keep_limit,
                       struct apst_policy *policy);
