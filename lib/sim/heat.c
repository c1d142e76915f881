/* One thermal mass that load warms, and the throttling that feature 10h asks for. */
#include <math.h>

#include "sim/drive.h"

/* Throttling ends this far below its threshold. */
#define HYSTERESIS_K 2.0

unsigned sim_heat_threshold_k(const struct sim_drive *drive, unsigned level)
{
    return level == 1 ? drive->features.thermal >> 16 : drive->features.thermal & 0xffff;
}

uint64_t sim_heat_reading_k(const struct sim_drive *drive, uint64_t idle_k)
{
    return idle_k ? MIN(idle_k + (uint64_t)drive->load.heat.rise_k, UINT16_MAX) : 0;
}

/* The lowest temperature at which a level holds, given the present one. */
static double level_floor_k(const struct sim_drive *drive, unsigned level)
{
    unsigned threshold_k = sim_heat_threshold_k(drive, level);

    if (!threshold_k)
        return INFINITY;
    return threshold_k - (drive->load.heat.level >= level ? HYSTERESIS_K : 0);
}

/* A stretch of time in which the temperature moves one way, towards `goal_k`. */
struct stretch {
    double from_k, to_k, goal_k;
    double time_constant_ns;
    uint64_t duration_ns;
};

static uint64_t time_above_ns(const struct stretch *stretch, double limit_k)
{
    bool starts_above = stretch->from_k >= limit_k;

    if (starts_above == (stretch->to_k >= limit_k) || limit_k == 0)
        return starts_above && limit_k > 0 ? stretch->duration_ns : 0;

    double crossing_ns = stretch->time_constant_ns *
                         log((stretch->from_k - stretch->goal_k) / (limit_k - stretch->goal_k));
    uint64_t before_ns = (uint64_t)fmin(crossing_ns, (double)stretch->duration_ns);
    return starts_above ? before_ns : stretch->duration_ns - before_ns;
}

static void count_time(struct sim_drive *drive, const struct stretch *stretch)
{
    const struct sim_identity_model *identity = &drive->model.identity;
    struct sim_heat *heat = &drive->load.heat;
    uint64_t heavy_ns = time_above_ns(stretch, level_floor_k(drive, 2));
    uint64_t light_ns = time_above_ns(stretch, level_floor_k(drive, 1));
    uint64_t critical_ns = time_above_ns(stretch, (double)identity->critical_temperature_k);
    uint64_t warning_ns = time_above_ns(stretch, (double)identity->warning_temperature_k);

    heat->throttled_ns[0] += light_ns - MIN(light_ns, heavy_ns);
    heat->throttled_ns[1] += heavy_ns;
    heat->warning_ns += warning_ns - MIN(warning_ns, critical_ns);
    heat->critical_ns += critical_ns;
}

static void choose_level(struct sim_drive *drive, double temperature_k, uint64_t now_ns)
{
    struct sim_heat *heat = &drive->load.heat;
    unsigned level =
        temperature_k >= level_floor_k(drive, 2) ? 2 : temperature_k >= level_floor_k(drive, 1);

    if (level > heat->level)
        heat->transitions[level - 1]++;
    if (level && !heat->first_throttle_ns)
        heat->first_throttle_ns = now_ns;
    heat->level = level;
}

void sim_heat_add(struct sim_drive *drive, double power_w, uint64_t duration_ns, uint64_t end_ns)
{
    const struct sim_heat_model *model = &drive->model.heat;
    double idle_k = (double)drive->model.drive.temperature_k;
    struct stretch stretch = {
        .from_k = idle_k + drive->load.heat.rise_k,
        .goal_k = idle_k + model->k_per_w * power_w,
        .time_constant_ns = 1e9 * model->time_constant_s,
        .duration_ns = duration_ns,
    };

    stretch.to_k = stretch.goal_k + (stretch.from_k - stretch.goal_k) *
                                        exp(-(double)duration_ns / stretch.time_constant_ns);
    drive->load.heat.rise_k = MAX(stretch.to_k - idle_k, 0);
    count_time(drive, &stretch);
    choose_level(drive, stretch.to_k, end_ns);
}
