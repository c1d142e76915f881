#include "sim/drive.h"

#include <math.h>

#include "sim/power.h"
#include "sim/scatter.h"

void sim_drive_init(struct sim_drive *drive, const struct sim_model *model, uint64_t now_ns)
{
    *drive = (struct sim_drive){.model = *model, .link_state = SIM_LINK_L1_2};
    sim_media_init(&drive->media, &drive->model);
    sim_drive_reset(drive, now_ns);
}

void sim_drive_release(struct sim_drive *drive)
{
    sim_media_release(&drive->media);
}

void sim_drive_reset(struct sim_drive *drive, uint64_t now_ns)
{
    sim_drive_advance(drive, now_ns);
    drive->features = sim_default_features(&drive->model);
    drive->ps = drive->previous_ps = drive->last_operational_ps = 0;
    drive->entry_start_ns = drive->idle_since_ns = drive->awake_at_ns = now_ns;
    drive->deepest_wakes = 0;
    drive->load.review_ns = 0;
    drive->hung = drive->vanished;
    drive->needs_reset = false;
}

static bool is_operational(const struct sim_drive *drive, unsigned ps)
{
    return drive->model.states[ps].operational;
}

/* The state that the hardware is in, or is entering. */
static unsigned hardware_state(const struct sim_drive *drive, uint64_t now_ns)
{
    if (drive->model.drive.never_sleeps)
        return drive->last_operational_ps;
    return now_ns < drive->entry_start_ns ? drive->previous_ps : drive->ps;
}

static void start_sleep(struct sim_drive *drive, uint64_t now_ns, unsigned ps)
{
    if (ps == drive->ps)
        return;
    drive->previous_ps = hardware_state(drive, now_ns);
    drive->ps = ps;
    drive->entry_start_ns =
        MAX(now_ns, drive->awake_at_ns) + sim_us_to_ns(1e3 * drive->model.drive.sleep_delay_ms);
}

void sim_drive_advance(struct sim_drive *drive, uint64_t now_ns)
{
    while (drive->features.apst_enabled && !drive->hung) {
        uint32_t entry = drive->features.apst[drive->ps];
        unsigned target = entry >> 3 & 0x1f;
        uint64_t due_ns = drive->idle_since_ns + (entry >> 8) * NS_PER_MS;

        if (entry >> 8 == 0 || target == drive->ps || due_ns > now_ns)
            break;
        sim_samplers_run(drive, due_ns);
        start_sleep(drive, due_ns, target);
        drive->idle_since_ns = due_ns;
    }
    sim_samplers_run(drive, now_ns);
    sim_load_advance(drive, now_ns);
}

struct wake_cost {
    double usual_us;
    double tail_us;
};

/* In the link's present state. The tail keeps its proportion. */
static struct wake_cost wake_cost(const struct sim_drive *drive,
                                  const struct sim_state_model *state)
{
    const double by_link_us[] = {state->wake_l0_us, state->wake_l1_us, state->wake_l1_1_us,
                                 state->wake_us};
    double usual_us = by_link_us[drive->link_state];

    return (struct wake_cost){usual_us, state->wake_tail_us *
                                            (state->wake_us > 0 ? usual_us / state->wake_us : 1)};
}

static uint64_t draw_wake_ns(struct sim_drive *drive, const struct sim_state_model *state)
{
    bool in_tail = random_unit(&drive->random) < state->wake_tail_fraction;
    struct wake_cost cost = wake_cost(drive, state);

    return sim_scatter_ns(&drive->random, in_tail ? cost.tail_us : cost.usual_us,
                          drive->model.drive.wake_scatter);
}

static bool wake_hangs(struct sim_drive *drive, double since_entry_us)
{
    const struct sim_drive_model *model = &drive->model.drive;
    bool has_window = model->hang_window_to_us > 0;

    if (model->hang_needs_l1_2 && drive->link_state != SIM_LINK_L1_2)
        return false;
    if (has_window &&
        (since_entry_us < model->hang_window_from_us || since_entry_us >= model->hang_window_to_us))
        return false;
    return model->hangs ? drive->deepest_wakes++ >= model->wakes_before_hang : has_window;
}

static bool is_due(const struct sim_drive *drive, uint64_t every_wakes)
{
    return every_wakes && drive->lifetime_deepest_wakes % every_wakes == 0;
}

static void suffer_deepest_wake(struct sim_drive *drive, uint64_t now_ns)
{
    const struct sim_drive_model *model = &drive->model.drive;

    drive->hung = wake_hangs(drive, now_ns < drive->entry_start_ns
                                        ? INFINITY
                                        : ns_to_us(now_ns - drive->entry_start_ns));
    drive->lifetime_deepest_wakes++;
    drive->link_errors += is_due(drive, model->link_error_every_wakes);
    drive->corrupts_next_read |= is_due(drive, model->corrupts_every_wakes);
    drive->needs_reset |= is_due(drive, model->resets_every_wakes);
}

/* An entry that has begun must end before the exit starts. */
uint64_t sim_drive_wake(struct sim_drive *drive, uint64_t now_ns)
{
    unsigned ps = hardware_state(drive, now_ns);
    const struct sim_state_model *state = &drive->model.states[ps];

    if (!state->operational) {
        uint64_t asleep_ns =
            ps == drive->ps ? drive->entry_start_ns + sim_us_to_ns(state->entry_us) : now_ns;

        if (ps == drive->model.state_count - 1)
            suffer_deepest_wake(drive, now_ns);
        drive->exit_ps = ps;
        drive->exit_start_ns = MAX(now_ns, asleep_ns);
        drive->awake_at_ns = drive->exit_start_ns + draw_wake_ns(drive, state);
    }
    drive->ps = drive->previous_ps = drive->last_operational_ps;
    return drive->hung ? SIM_NEVER : MAX(now_ns, drive->awake_at_ns);
}

void sim_drive_set_state(struct sim_drive *drive, uint64_t now_ns, unsigned ps)
{
    uint64_t done_ns = now_ns;

    drive->load.review_ns = 0;
    if (is_operational(drive, ps)) {
        done_ns = sim_drive_wake(drive, now_ns);
        drive->ps = drive->previous_ps = drive->last_operational_ps = ps;
    } else {
        start_sleep(drive, now_ns, ps);
    }
    if (!drive->hung)
        drive->idle_since_ns = MAX(drive->idle_since_ns, done_ns);
}

static double service_us(const struct sim_drive *drive, enum sim_io io)
{
    const struct sim_drive_model *model = &drive->model.drive;
    double slowdown = drive->model.states[drive->ps].read_slowdown;

    if (io == SIM_IO_READ)
        return slowdown * model->read_us;
    return io == SIM_IO_BLANK_READ ? slowdown * model->blank_read_us : model->write_us;
}

uint64_t sim_drive_io(struct sim_drive *drive, uint64_t now_ns, enum sim_io io)
{
    if (drive->hung)
        return SIM_NEVER;
    drive->counts.reads += io == SIM_IO_READ || io == SIM_IO_BLANK_READ;
    drive->counts.writes += io == SIM_IO_WRITE;
    sim_drive_advance(drive, now_ns);

    uint64_t done_ns = sim_drive_wake(drive, now_ns);
    if (done_ns == SIM_NEVER)
        return SIM_NEVER;
    done_ns += sim_scatter_ns(&drive->random, service_us(drive, io), drive->model.drive.io_scatter);
    drive->idle_since_ns = MAX(drive->idle_since_ns, done_ns);
    drive->io_until_ns =
        MAX(drive->io_until_ns, done_ns + sim_us_to_ns(drive->model.drive.io_linger_us));
    return done_ns;
}

/* The share of sim_scatter_ns()'s draws that are at most `us`. */
static double share_below(double us, double median_us, double scatter)
{
    double sigma_us = median_us * scatter;

    if (us >= median_us + SCATTER_LIMIT_SIGMAS * sigma_us)
        return 1;
    if (us < median_us - SCATTER_LIMIT_SIGMAS * sigma_us)
        return 0;
    return erfc((median_us - us) / sigma_us / M_SQRT2) / 2;
}

double sim_drive_true_wake_us(const struct sim_drive *drive, unsigned ps)
{
    const struct sim_state_model *state = &drive->model.states[ps];
    double scatter = drive->model.drive.wake_scatter;
    struct wake_cost cost = wake_cost(drive, state);
    double low_us = 0;
    double high_us = 2 * MAX(cost.usual_us, cost.tail_us);

    if (state->operational || drive->model.drive.never_sleeps)
        return 0;
    for (unsigned step = 0; step < 64; step++) {
        double middle_us = (low_us + high_us) / 2;
        double share =
            (1 - state->wake_tail_fraction) * share_below(middle_us, cost.usual_us, scatter) +
            state->wake_tail_fraction * share_below(middle_us, cost.tail_us, scatter);

        if (share < 0.5)
            low_us = middle_us;
        else
            high_us = middle_us;
    }
    return high_us;
}

struct sim_cycle sim_drive_true_cycle(const struct sim_drive *drive, unsigned ps)
{
    const struct sim_state_model *state = &drive->model.states[ps];
    struct wake_cost cost = wake_cost(drive, state);
    double exit_us = cost.usual_us + state->wake_tail_fraction * (cost.tail_us - cost.usual_us);

    if (state->operational || drive->model.drive.never_sleeps)
        return (struct sim_cycle){0};
    return (struct sim_cycle){state->entry_us, exit_us,
                              (state->entry_w * state->entry_us + state->exit_w * exit_us) / 1e6};
}
