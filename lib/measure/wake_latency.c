/* The wake-latency run: which states, in what order, and for how long. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "device/features.h"
#include "device/power_state.h"
#include "measure/wake_state.h"

enum {
    DEFAULT_TRIALS = 300,
    MIN_TRIALS = 6, /* the fewest that give an interval */
    OPERATIONAL_TRIALS = 50,
    /* Each gap is up to this fraction longer, so that trials cannot lock on to a periodic task. */
    JITTER_DIVISOR = 5,
};

#define STATE_BUDGET_NS (25 * NS_PER_S)
#define QUICK_RUN_BUDGET_NS (28 * NS_PER_S)
#define QUICK_WAKE_NS 11e6
#define OPERATIONAL_GAP_NS NS_PER_MS

struct wake_run {
    struct run *run;
    size_t count;
    struct wake_state states[MAX_POWER_STATES];
    /* The sleep states to measure, quickest first, so that time they leave goes to the others. */
    size_t sleeper_count;
    struct wake_state *sleepers[MAX_POWER_STATES];
};

static bool is_operational(const struct wake_run *self, const struct wake_state *state)
{
    return self->run->device->identity.states[state->ps].operational;
}

/* A state that the drive or the kernel's route refuses is skipped, and the rest go on. */
static int skip_if_refused(struct run *run, struct wake_state *state, int error)
{
    const char *message = nvmepower_context_error(run->context);

    if (error != -ENOTSUP)
        return error;
    if (starts_with(message, run->device->name))
        message += strlen(run->device->name) + strlen(": ");
    format_text(state->skipped, sizeof(state->skipped), "%s", message);
    return 0;
}

static int measure_operational(struct run *run, struct wake_state *state)
{
    struct trial trial = {.forced_ps = (int)state->ps, .gap_ns = OPERATIONAL_GAP_NS};
    size_t wanted =
        MIN(run->settings.samples ? run->settings.samples : UINT32_MAX, OPERATIONAL_TRIALS);
    uint64_t start_ns = run_elapsed_ns(run);
    unsigned disturbed_before = run->disturbed_trials;

    run->ps_under_test = (int)state->ps;
    context_progress(run->context, "reading in the operational states", 0, NAN);

    int error = power_state_set(run->device, state->ps, &state->reported_ps);
    if (error)
        return skip_if_refused(run, state, error);
    while (!error && state->pairs.count < wanted) {
        error = trial_run(run, &trial);
        if (!error)
            error = pairs_add(run->context, &state->pairs, &trial, NULL);
    }
    state->disturbed_trials = run->disturbed_trials - disturbed_before;
    state->complete = !error;
    run_add_phase(run, "operational-reads", (int)state->ps, start_ns);
    return error;
}

/* Tries the way into a state once, with a read-back that no timed trial can afford. */
static int try_entering(struct run *run, struct wake_state *state)
{
    struct trial trial = trial_asleep(run, state->ps);
    struct os_read read;

    run->ps_under_test = (int)state->ps;

    int error = trial.forced_ps == UNKNOWN
                    ? run_use_table(run, &trial.table)
                    : power_state_set(run->device, state->ps, &state->reported_ps);
    if (!error)
        error = reader_read(&run->reader, 0, &read);
    return skip_if_refused(run, state, error);
}

static double pair_ns(const struct wake_state *state)
{
    return 2.2 * (double)state->search.gap_ns + fmax(state->search.cost_ns, 0) + 1e6;
}

static int compare_pair_time(const void *left, const void *right)
{
    double a = pair_ns(*(struct wake_state *const *)left);
    double b = pair_ns(*(struct wake_state *const *)right);

    return (a > b) - (a < b);
}

static int find_gaps(struct wake_run *self)
{
    struct gap_search *searches[MAX_POWER_STATES];
    uint64_t start_ns = run_elapsed_ns(self->run);

    for (size_t i = 0; i < self->sleeper_count; i++)
        searches[i] = &self->sleepers[i]->search;

    int error = gap_search_run(self->run, searches, self->sleeper_count);
    run_add_phase(self->run, "gap-search", UNKNOWN, start_ns);
    qsort(self->sleepers, self->sleeper_count, sizeof(struct wake_state *), compare_pair_time);
    return error;
}

/* A drive that sleeps on time and wakes quickly is done within half a minute in all. */
static uint64_t time_budget_ns(const struct wake_run *self, size_t position)
{
    const struct run *run = self->run;
    bool quick = run->settings.entry == NVMEPOWER_ENTRY_FORCED && self->sleeper_count <= 2;

    if (run->settings.samples)
        return UINT64_MAX;
    for (size_t i = 0; i < self->sleeper_count; i++)
        quick &=
            !self->sleepers[i]->search.late && self->sleepers[i]->search.cost_ns <= QUICK_WAKE_NS;
    if (!quick)
        return STATE_BUDGET_NS;

    uint64_t left_ns = QUICK_RUN_BUDGET_NS - MIN(run_elapsed_ns(run), QUICK_RUN_BUDGET_NS);
    return MIN(STATE_BUDGET_NS, left_ns / (self->sleeper_count - position));
}

static size_t wanted_trials(const struct run *run)
{
    return run->settings.samples ? run->settings.samples : DEFAULT_TRIALS;
}

static void report_progress(const struct wake_run *self, size_t position, uint64_t spent_ns,
                            uint64_t budget_ns)
{
    const struct wake_state *state = self->sleepers[position];
    double wanted = (double)wanted_trials(self->run), done = (double)state->pairs.count;
    double pace_ns = done >= MIN_TRIALS ? (double)spent_ns / done : pair_ns(state);
    double left_ns = fmax(0, fmin((wanted - done) * pace_ns, (double)budget_ns - (double)spent_ns));
    double elapsed_ns = (double)run_elapsed_ns(self->run);
    char step[32];

    for (size_t i = position + 1; i < self->sleeper_count; i++)
        left_ns += fmin(wanted * pair_ns(self->sleepers[i]), (double)time_budget_ns(self, i));
    context_progress(self->run->context,
                     format_text(step, sizeof(step), "waking from PS%u", state->ps),
                     elapsed_ns / (elapsed_ns + left_ns), left_ns / 1e9);
}

/* Where the tracepoints cannot show a reset, the table that it brings back does. */
static int check_table_held(struct run *run)
{
    struct apst_table found;

    if (!run->device->identity.apst_supported || run->table.enabled ||
        feature_get_apst(run->device, &found) != 0 || !found.enabled)
        return 0;
    return context_fail(run->context, -ECONNRESET,
                        "%s: APST came back on, so the controller was reset or another program "
                        "changed it; see `dmesg` for the cause",
                        run->device->name);
}

static int measure_sleeper(struct wake_run *self, size_t position)
{
    struct run *run = self->run;
    struct wake_state *state = self->sleepers[position];
    uint64_t start_ns = run_elapsed_ns(run), budget_ns = time_budget_ns(self, position);
    uint64_t gap_ns = state->search.gap_ns;
    unsigned disturbed_before = run->disturbed_trials;
    int error = 0;

    run->ps_under_test = (int)state->ps;
    while (!error && state->pairs.count < wanted_trials(run)) {
        uint64_t spent_ns = run_elapsed_ns(run) - start_ns;

        if (spent_ns >= budget_ns && state->pairs.count >= MIN_TRIALS)
            break;
        report_progress(self, position, spent_ns, budget_ns);
        error = pairs_measure(run, &state->pairs, trial_asleep(run, state->ps),
                              gap_ns + random_below(&run->random, gap_ns / JITTER_DIVISOR));
    }
    if (!error)
        error = check_table_held(run);
    state->disturbed_trials = run->disturbed_trials - disturbed_before;
    state->complete = !error;
    run_add_phase(run, "wake-trials", (int)state->ps, start_ns);
    return error;
}

static int measure_operational_states(struct wake_run *self)
{
    struct run *run = self->run;
    bool moved = false;
    int reported, error = 0;

    for (size_t i = 0; i < self->count && !error; i++) {
        if (is_operational(self, &self->states[i])) {
            error = measure_operational(run, &self->states[i]);
            moved |= !*self->states[i].skipped;
        }
    }
    /* A drive wakes into its last operational state. */
    return error || !moved ? error : power_state_set(run->device, run->awake_value, &reported);
}

static int measure_sleep_states(struct wake_run *self)
{
    int error = 0;

    for (size_t i = 0; i < self->count && !error; i++) {
        struct wake_state *state = &self->states[i];

        if (is_operational(self, state) || *state->skipped)
            continue;
        error = try_entering(self->run, state);
        if (!error && !*state->skipped)
            self->sleepers[self->sleeper_count++] = state;
    }
    if (!error && self->sleeper_count)
        error = find_gaps(self);
    for (size_t i = 0; i < self->sleeper_count && !error; i++)
        error = measure_sleeper(self, i);
    return error;
}

static void choose_states(struct wake_run *self)
{
    const struct run *run = self->run;

    for (unsigned ps = 0; ps < run->device->identity.state_count; ps++) {
        const char *hazard = run_state_hazard(run, ps);

        if (run->settings.ps_mask && !(run->settings.ps_mask & 1U << ps))
            continue;

        struct wake_state *state = &self->states[self->count++];
        state->ps = state->search.ps = ps;
        state->reported_ps = UNKNOWN;
        if (hazard)
            format_text(state->skipped, sizeof(state->skipped), "%s; --force measures it anyway",
                        hazard);
    }
}

/* Fails if sleep states were asked for and every one of them is skipped. */
static int require_something_to_measure(const struct wake_run *self)
{
    const struct wake_state *skipped = NULL;

    for (size_t i = 0; i < self->count; i++) {
        if (is_operational(self, &self->states[i]))
            continue;
        if (!*self->states[i].skipped)
            return 0;
        skipped = &self->states[i];
    }
    if (!skipped)
        return 0;
    return context_fail(self->run->context, -ENOTSUP, "%s: no sleep state was measured. PS%u: %s",
                        self->run->device->name, skipped->ps, skipped->skipped);
}

static int measure(struct wake_run *self)
{
    struct run *run = self->run;
    const struct identity *identity = &run->device->identity;
    bool can_sleep = identity_sleep_state_count(identity) > 0;

    choose_states(self);
    result_add(&run->draft, json_pack("{ss?}", "message",
                                      can_sleep ? NULL
                                                : "There is no sleep state to measure: every "
                                                  "power state of this drive is operational."));
    /* Nothing to compare, so the drive is left untouched. */
    if (identity->state_count == 1)
        return 0;
    if (can_sleep && run->settings.entry == NVMEPOWER_ENTRY_APST && !identity->apst_supported)
        return context_fail(run->context, -ENOTSUP,
                            "%s: does not support APST, so it never sleeps by its own timer; use "
                            "--entry forced",
                            run->device->name);

    int error = require_something_to_measure(self);
    if (!error)
        error = run_start(run);
    if (!error)
        error = measure_operational_states(self);
    if (!error)
        error = measure_sleep_states(self);
    return error ? error : require_something_to_measure(self);
}

int nvmepower_wake_latency(struct nvmepower_device *device,
                           const struct nvmepower_settings *settings,
                           struct nvmepower_result **result)
{
    struct wake_run *self = calloc(1, sizeof(*self));

    *result = NULL;
    if (!self)
        return context_out_of_memory(device->context);

    int error = run_open(device, settings, "wake-latency", &self->run);
    if (!error)
        error = measure(self);

    json_t *states = json_array();
    for (size_t i = 0; i < self->count; i++) {
        value_push(&states, wake_state_describe(self->run, &self->states[i]));
        pairs_free(&self->states[i].pairs);
        pairs_free(&self->states[i].search.probes);
    }
    if (self->run)
        result_add(&self->run->draft, json_pack("{so}", "states", states));
    else
        json_decref(states);
    error = run_end(self->run, error, result);
    free(self);
    return error;
}
