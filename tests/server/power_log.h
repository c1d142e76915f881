/* The log that a bench meter with its own clock would keep of the served drive. */
#pragma once

#include <stdatomic.h>

#include "sim/power.h"
#include "target.h"

struct power_log {
    struct target *target;
    FILE *file;
    struct sim_sampler sampler;
    struct random random;
    uint64_t rows;
    int error;
    pthread_t writer;
    atomic_bool stopping;
};

/* A thread writes `file` until the stop, so that no reply waits for it. Each returns 0 or -errno.
 */
int power_log_start(struct power_log *log, struct target *target, FILE *file);
int power_log_stop(struct power_log *log);
