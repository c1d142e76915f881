#include "nvme/apst_policy.h"

#include "nvme/quirks.h"

const struct apst_policy apst_linux_default = {{
    [APST_MAX_LATENCY_US] = 100000,
    [APST_PRIMARY_TIMEOUT_MS] = 100,
    [APST_PRIMARY_TOLERANCE_US] = 15000,
    [APST_SECONDARY_TIMEOUT_MS] = 2000,
    [APST_SECONDARY_TOLERANCE_US] = 100000,
}};

bool apst_policy_is_legacy(const struct apst_policy *policy)
{
    return !policy->values[APST_PRIMARY_TIMEOUT_MS] || !policy->values[APST_PRIMARY_TOLERANCE_US];
}

uint64_t round_trip_us(const struct power_state *state)
{
    return (uint64_t)state->entry_latency_us + state->exit_latency_us;
}

/* `deeper` is the choice for the last deeper state that became a target, or APST_OFF. */
static enum apst_choice choose(const struct power_state *state, const struct apst_policy *policy,
                               enum apst_choice deeper)
{
    const uint64_t *values = policy->values;

    if (state->exit_latency_us > values[APST_MAX_LATENCY_US])
        return APST_EXIT_TOO_SLOW;
    if (apst_policy_is_legacy(policy))
        return round_trip_us(state) ? APST_LEGACY : APST_ZERO_TIMER;
    if (round_trip_us(state) <= values[APST_PRIMARY_TOLERANCE_US])
        return deeper == APST_PRIMARY ? APST_TIER_TAKEN : APST_PRIMARY;
    if (values[APST_SECONDARY_TIMEOUT_MS] &&
        round_trip_us(state) <= values[APST_SECONDARY_TOLERANCE_US])
        return deeper == APST_OFF ? APST_SECONDARY : APST_TIER_TAKEN;
    return APST_OVER_TOLERANCE;
}

static uint32_t timer_ms(const struct power_state *state, const struct apst_policy *policy,
                         enum apst_choice choice)
{
    if (choice == APST_LEGACY || choice == APST_ZERO_TIMER)
        return (uint32_t)MIN((round_trip_us(state) + 19) / 20, APST_MAX_IDLE_MS);

    /* The kernel does not cap these, so the drive sees only their low bits. */
    enum apst_parameter timeout =
        choice == APST_PRIMARY ? APST_PRIMARY_TIMEOUT_MS : APST_SECONDARY_TIMEOUT_MS;
    return (uint32_t)(policy->values[timeout] & APST_MAX_IDLE_MS);
}

struct apst_plan apst_plan(const struct identity *identity, unsigned quirks,
                           const struct apst_policy *policy)
{
    struct apst_plan plan = {0};
    struct apst_entry target = {0};
    enum apst_choice deeper = APST_OFF;

    plan.table.enabled = identity->apst_supported != 0 && !(quirks & QUIRK_NO_APST) &&
                         policy->values[APST_MAX_LATENCY_US] != 0;
    for (unsigned ps = identity->state_count; ps--;) {
        const struct power_state *state = &identity->states[ps];
        enum apst_choice *choice = &plan.choices[ps];

        plan.table.from[ps] = target;
        if (state->operational)
            *choice = APST_OPERATIONAL;
        else if (!plan.table.enabled)
            *choice = APST_OFF;
        else if (ps + 1 == identity->state_count && quirks & QUIRK_NO_DEEPEST_PS)
            *choice = APST_QUIRKED;
        else
            *choice = ps == 0 ? APST_NO_SOURCE : choose(state, policy, deeper);

        if (*choice >= APST_ZERO_TIMER) {
            target = (struct apst_entry){ps, timer_ms(state, policy, *choice)};
            deeper = *choice;
        }
    }
    return plan;
}

/* The tiers that aim at the table's first and last targets. */
static void aim_tiers(const struct identity *identity, const struct apst_table *wanted,
                      struct apst_policy *policy)
{
    struct apst_entry first = {0}, last = {0};

    for (unsigned ps = 0; ps < MAX_POWER_STATES; ps++) {
        if (wanted->from[ps].idle_ms) {
            last = wanted->from[ps];
            first = first.idle_ms ? first : last;
        }
    }
    policy->values[APST_PRIMARY_TIMEOUT_MS] = MAX(first.idle_ms, 1);
    policy->values[APST_PRIMARY_TOLERANCE_US] =
        first.idle_ms ? MAX(round_trip_us(&identity->states[first.to]), 1) : 1;
    policy->values[APST_SECONDARY_TIMEOUT_MS] = last.to != first.to ? last.idle_ms : 0;
    if (last.to != first.to)
        policy->values[APST_SECONDARY_TOLERANCE_US] = round_trip_us(&identity->states[last.to]);
}

static uint64_t slowest_target_exit_us(const struct identity *identity,
                                       const struct apst_table *table)
{
    uint64_t exit_us = 1;

    for (unsigned ps = 0; ps < MAX_POWER_STATES; ps++)
        if (table->from[ps].idle_ms)
            exit_us = MAX(exit_us, identity->states[table->from[ps].to].exit_latency_us);
    return exit_us;
}

bool apst_policy_solve(const struct identity *identity, unsigned quirks,
                       const struct apst_table *wanted, bool keep_limit, struct apst_policy *policy)
{
    const uint64_t limits_us[] = {
        policy->values[APST_MAX_LATENCY_US],
        wanted->enabled ? slowest_target_exit_us(identity, wanted) : 0,
    };
    struct apst_policy candidates[] = {*policy, *policy, *policy};

    candidates[1].values[APST_PRIMARY_TIMEOUT_MS] = 0;
    aim_tiers(identity, wanted, &candidates[2]);

    for (size_t limit = 0; limit < (keep_limit ? 1 : COUNT_OF(limits_us)); limit++) {
        for (size_t i = 0; i < COUNT_OF(candidates); i++) {
            *policy = candidates[i];
            policy->values[APST_MAX_LATENCY_US] = limits_us[limit];

            struct apst_plan plan = apst_plan(identity, quirks, policy);
            if (apst_table_equal(&plan.table, wanted))
                return true;
        }
    }
    return false;
}

bool apst_table_shuns_deepest(const struct identity *identity, const struct apst_policy *policy,
                              const struct apst_table *table)
{
    struct apst_plan usual = apst_plan(identity, 0, policy);
    struct apst_plan quirked = apst_plan(identity, QUIRK_NO_DEEPEST_PS, policy);

    return apst_table_equal(table, &quirked.table) && !apst_table_equal(table, &usual.table);
}
