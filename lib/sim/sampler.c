/* Integrates a drive's power into interval means. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sim/power.h"

enum {
    FIRST_CAPACITY = 256,
    MAX_CAPACITY = 1 << 22,
};

static void start_interval(struct sim_sampler *sampler)
{
    sampler->start_ns = sampler->cursor_ns;
    sampler->end_ns =
        sampler->origin_ns + (uint64_t)((double)(sampler->finished + 1) * sampler->period_ns);
    sampler->energy_nj = sampler->clkreq_high_ns = 0;
}

void sim_sampler_attach(struct sim_sampler *sampler, struct sim_drive *drive, uint64_t now_ns,
                        double period_ns)
{
    *sampler = (struct sim_sampler){
        .next = drive->samplers, .period_ns = period_ns, .origin_ns = now_ns, .cursor_ns = now_ns};
    start_interval(sampler);
    drive->samplers = sampler;
}

void sim_sampler_detach(struct sim_sampler *sampler, struct sim_drive *drive)
{
    struct sim_sampler **place = &drive->samplers;

    while (*place != sampler)
        place = &(*place)->next;
    *place = sampler->next;
    free(sampler->queue);
}

static bool make_room(struct sim_sampler *sampler)
{
    if (sampler->count < sampler->capacity)
        return true;
    if (sampler->first > 0 && sampler->first >= sampler->count / 2) {
        sampler->count -= sampler->first;
        memmove(sampler->queue, sampler->queue + sampler->first,
                sampler->count * sizeof(*sampler->queue));
        sampler->first = 0;
        return true;
    }

    size_t capacity = MAX(2 * sampler->capacity, FIRST_CAPACITY);
    struct os_power_sample *grown =
        capacity <= MAX_CAPACITY ? realloc(sampler->queue, capacity * sizeof(*grown)) : NULL;
    if (!grown)
        return false;
    sampler->queue = grown;
    sampler->capacity = capacity;
    return true;
}

/* A full queue loses the sample, as a real meter's does. */
static void finish_interval(struct sim_sampler *sampler)
{
    double length_ns = (double)(sampler->end_ns - sampler->start_ns);

    if (make_room(sampler))
        sampler->queue[sampler->count++] = (struct os_power_sample){
            sampler->end_ns, sampler->energy_nj / length_ns, sampler->clkreq_high_ns / length_ns};
    sampler->finished++;
    start_interval(sampler);
}

static void hold(struct sim_sampler *sampler, struct sim_draw draw, uint64_t until_ns)
{
    while (sampler->cursor_ns < until_ns) {
        uint64_t step_ns = MIN(until_ns, sampler->end_ns) - sampler->cursor_ns;

        sampler->energy_nj += draw.power_w * (double)step_ns;
        sampler->clkreq_high_ns += draw.clkreq_high ? (double)step_ns : 0;
        sampler->cursor_ns += step_ns;
        if (sampler->cursor_ns == sampler->end_ns)
            finish_interval(sampler);
    }
}

void sim_samplers_run(struct sim_drive *drive, uint64_t now_ns)
{
    for (struct sim_sampler *sampler = drive->samplers; sampler; sampler = sampler->next) {
        while (sampler->cursor_ns < now_ns) {
            struct sim_draw draw = sim_drive_draw(drive, sampler->cursor_ns);

            hold(sampler, draw, MIN(draw.until_ns, now_ns));
        }
    }
}

size_t sim_sampler_take(struct sim_sampler *sampler, uint64_t now_ns,
                        struct os_power_sample *samples, size_t capacity)
{
    size_t taken = 0;

    while (taken < capacity && sampler->first < sampler->count &&
           sampler->queue[sampler->first].time_ns <= now_ns)
        samples[taken++] = sampler->queue[sampler->first++];
    return taken;
}

/* The sum of four even draws: close to normal, and several times as fast as random_normal(). */
static double bell(struct random *random)
{
    uint64_t bits = random_next(random);
    uint64_t sum = (bits & 0xffff) + (bits >> 16 & 0xffff) + (bits >> 32 & 0xffff) + (bits >> 48);

    return ((double)sum - 2 * 0xffff) * (sqrt(3) / 0x10000);
}

double sim_meter_add_noise(const struct sim_meter_model *meter, struct random *random,
                           double power_w)
{
    return power_w + (meter->noise * power_w + meter->noise_floor_w) * bell(random);
}
