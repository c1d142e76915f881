/* What a modelled drive draws, and samplers that turn it into interval means. */
#pragma once

#include "sim/drive.h"

/* Keeps noiseless samples until they are taken. It must not move while attached. */
struct sim_sampler {
    struct sim_sampler *next;
    double period_ns;
    uint64_t origin_ns;
    uint64_t finished; /* intervals since the origin */
    uint64_t start_ns; /* of the present interval */
    uint64_t end_ns;
    uint64_t cursor_ns;
    double energy_nj;
    double clkreq_high_ns;

    struct os_power_sample *queue;
    size_t first, count, capacity; /* those from `first` up to `count` are waiting */
};

/* power.c */

struct sim_draw {
    double power_w;
    bool clkreq_high;
    uint64_t until_ns; /* it holds so long, unless a command or an APST timer intervenes */
};

/* `now_ns` is not before the drive's latest event. */
struct sim_draw sim_drive_draw(const struct sim_drive *drive, uint64_t now_ns);
/* Settled, between bursts, in the link's present state. */
double sim_drive_idle_w(const struct sim_drive *drive, unsigned ps);

/* sampler.c */

void sim_sampler_attach(struct sim_sampler *sampler, struct sim_drive *drive, uint64_t now_ns,
                        double period_ns);
/* Also frees the samples that were not taken. */
void sim_sampler_detach(struct sim_sampler *sampler, struct sim_drive *drive);
/* Accounts for the time up to `now_ns`. It comes before every change to the drive's state. */
void sim_samplers_run(struct sim_drive *drive, uint64_t now_ns);
/* Gives the oldest samples that had ended by `now_ns`, and returns their number. */
size_t sim_sampler_take(struct sim_sampler *sampler, uint64_t now_ns,
                        struct os_power_sample *samples, size_t capacity);
double sim_meter_add_noise(const struct sim_meter_model *meter, struct random *random,
                           double power_w);
