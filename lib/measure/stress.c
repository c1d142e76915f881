/* The stress run: which link states, for how long, and what follows a failure. */
#include <stdlib.h>
#include <string.h>

#include "device/features.h"
#include "measure/entry_states.h"
#include "measure/profile.h"
#include "measure/stress_cycles.h"

#define DEFAULT_DURATION_NS (60 * NS_PER_S)
/* The kernel resets a controller 30 s after a read that never ends. */
#define RECOVERY_NS (60 * NS_PER_S)
#define RECOVERY_POLL_NS (500 * NS_PER_MS)

static const struct {
    const char *name;
    unsigned required;
    unsigned welcome;
} link_states[] = {
    {"off", 0, 0},
    {"L1", PCIE_L1, 0},
    {"L1.1", PCIE_L1 | PCIE_L1_1, 0},
    {"L1.2", PCIE_L1 | PCIE_L1_2, PCIE_L1_1},
};

struct stress {
    struct run *run;
    struct entry_states states;
    struct stress_cycles cycles;
    struct stress_tally tally;
    int recovered; /* UNKNOWN unless the drive failed */
};

static const char *deepest_enabled(const struct link_status *link)
{
    size_t index = COUNT_OF(link_states) - 1;

    if (!link->present)
        return NULL;
    while (link_states[index].required & ~link->enabled)
        index--;
    return index == 0 && link->enabled & PCIE_L0S ? "L0s" : link_states[index].name;
}

/* The time that is left is shared evenly among this leg's states and the legs to come. */
static int run_leg(struct stress *self, struct leg *leg, size_t later_legs)
{
    struct stress_cycles *cycles = &self->cycles;
    uint64_t end_ns = cycles->start_ns + cycles->duration_ns;
    int error = 0;

    leg->link = self->run->link;
    for (size_t i = 0; i < self->states.count && !error;) {
        uint64_t left_ns = end_ns - MIN(end_ns, run_elapsed_ns(self->run));
        unsigned ps = self->states.ps[i];

        error = stress_cycles_run(cycles, leg, ps,
                                  left_ns / ((later_legs + 1) * self->states.count - i));
        if (error == -ENOTSUP && !cycles->drive_failed)
            error = entry_states_drop(self->run, &self->states, ps);
        else
            i++;
    }
    return error;
}

static struct leg *add_leg(struct stress *self, const char *name)
{
    struct leg *leg = &self->tally.legs[self->tally.leg_count++];

    leg->name = name;
    return leg;
}

static int run_profile(struct run *run, void *data)
{
    struct leg *leg = add_leg(data, deepest_enabled(&run->link));
    bool all = run->settings.profile == NVMEPOWER_PROFILE_ALL;

    leg->profile = profile_name(run->profile);
    return run_leg(data, leg, all ? NVMEPOWER_PROFILE_LAPTOP - run->profile : 0);
}

/* Where the platform cannot or will not, the leg gets the reason, and that is no error. */
static int reach_link_state(struct stress *self, size_t index)
{
    static const unsigned mask = PCIE_L0S | PCIE_L1 | PCIE_SUBSTATES;
    struct run *run = self->run;
    struct leg *leg = &self->tally.legs[index];
    unsigned required = link_states[index].required;
    unsigned wanted = required | (link_states[index].welcome & run->link.supported);

    if (required & ~run->link.supported)
        format_text(leg->unreachable, MESSAGE_SIZE, "the link does not support it");
    if (*leg->unreachable)
        return 0;

    int error = link_set_states(run->device, mask, wanted);
    if (error == -ENOTSUP && wanted != required)
        error = link_set_states(run->device, mask, required);
    if (error == -ENOTSUP)
        format_text(leg->unreachable, MESSAGE_SIZE, "%s", run_error_reason(run));
    return error && error != -ENOTSUP ? error : link_read(run->device, &run->link);
}

static size_t reachable_legs(const struct stress *self, size_t first)
{
    size_t count = 0;

    for (size_t i = first; i < self->tally.leg_count; i++)
        count += !*self->tally.legs[i].unreachable;
    return count;
}

/* Shallow first, so that a failure in a deep state shows which setting avoids it. */
static int run_each_link_state(struct stress *self)
{
    size_t count = self->run->link.present ? COUNT_OF(link_states) : 0;
    int error = 0;

    /* Each is tried beforehand, so that no time is set aside for one that is refused. */
    for (size_t i = 0; i < count && !error; i++) {
        add_leg(self, link_states[i].name);
        error = reach_link_state(self, i);
    }
    for (size_t i = 0; i < count && !error; i++) {
        error = reach_link_state(self, i);
        if (!error && !*self->tally.legs[i].unreachable)
            error = run_leg(self, &self->tally.legs[i], reachable_legs(self, i + 1));
    }
    if (error || reachable_legs(self, 0))
        return error;
    return run_leg(self, add_leg(self, deepest_enabled(&self->run->link)), 0);
}

/* Settings can be put back only once the kernel has reset the drive. */
static bool await_recovery(struct run *run)
{
    uint64_t end_ns = run_elapsed_ns(run) + RECOVERY_NS;
    char state[32];
    uint32_t value;

    while (run_elapsed_ns(run) < end_ns && !context_take_cancel(run->context)) {
        context_progress(run->context, "waiting for the drive to come back", 1,
                         ns_to_s(end_ns - MIN(end_ns, run_elapsed_ns(run))));
        controller_state(run->os, &run->device->controller, state, sizeof(state));
        if (strcmp(state, "dead") == 0 || strcmp(state, "gone") == 0)
            return false;
        if (strcmp(state, "live") == 0) {
            int error = feature_get(run->device, FEATURE_POWER_STATE, 0, &value);

            if (!error || error == -ENOTSUP)
                return true;
        }
        os_pause(run->os, RECOVERY_POLL_NS);
    }
    return false;
}

static int measure(struct stress *self)
{
    struct run *run = self->run;
    struct stress_cycles *cycles = &self->cycles;
    int error = entry_states_choose(run, &self->states);

    cycles->run = run;
    cycles->duration_ns =
        run->settings.duration_ms ? run->settings.duration_ms * NS_PER_MS : DEFAULT_DURATION_NS;
    if (!error)
        error = stress_log_open(&cycles->log, run);
    if (error)
        return error;

    context_notice(run->context,
                   "%s: a faulty drive can drop off the bus in this test, and stay away until the "
                   "power is cycled%s",
                   run->device->name,
                   run->mounted ? "; this one is mounted, so unsaved work on it would be lost"
                                : "");
    error = run_start(run);
    if (!error)
        error = stress_data_begin(&cycles->data, run);
    if (!error)
        error = stress_cycles_calibrate(cycles);
    if (error)
        return error;

    cycles->start_ns = run_elapsed_ns(run);
    error = run->settings.profile == NVMEPOWER_PROFILE_CURRENT
                ? run_each_link_state(self)
                : run_each_profile(run, run_profile, self);
    if (!cycles->drive_failed)
        return error ? error : stress_data_end(&cycles->data);
    self->recovered = await_recovery(run);
    return 0;
}

static void describe(struct stress *self)
{
    struct run *run = self->run;
    const struct stress_cycles *cycles = &self->cycles;
    json_t *tally = stress_tally_describe(run, &self->tally);

    result_add(&run->draft, tally);
    result_add(&run->draft,
               json_pack("{so sf sI so sb so so}", "skipped",
                         entry_states_describe_skipped(&self->states), "planned_s",
                         ns_to_s(cycles->duration_ns), "cycles", (json_int_t)cycles->count, "data",
                         stress_data_describe(&cycles->data), "link_errors_watched",
                         cycles->link_errors.known, "recovered", value_flag(self->recovered), "log",
                         value_text(cycles->log.begun ? cycles->log.path : NULL)));
}

/* A drive that stays away cannot be restored. That is a warning: the finding is the outcome. */
static int keep_finding(struct nvmepower_context *context, struct nvmepower_result *result)
{
    context_notice(context, "%s", nvmepower_context_error(context));

    json_t *notices = context_take_notices(context);
    json_array_extend(json_object_get(result->root, "warnings"), notices);
    json_decref(notices);
    json_object_set_new(result->root, "error", json_null());
    json_object_set_new(result->root, "outcome", json_string("failed"));
    return 0;
}

int nvmepower_stress(struct nvmepower_device *device, const struct nvmepower_settings *settings,
                     struct nvmepower_result **result)
{
    struct stress *self = calloc(1, sizeof(*self));

    *result = NULL;
    if (!self)
        return context_out_of_memory(device->context);
    self->recovered = UNKNOWN;

    int error = run_open(device, settings, "stress", &self->run);
    if (!error) {
        error = measure(self);
        describe(self);
    }
    stress_log_close(&self->cycles.log);
    error = run_end(self->run, error, result);
    if (error && *result && self->cycles.drive_failed)
        error = keep_finding(device->context, *result);
    free(self);
    return error;
}
