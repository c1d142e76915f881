/* Runs jobs side by side on open storage. It allocates nothing for an I/O. */
#pragma once

#include "workload/job.h"

struct engine_run {
    const struct job *jobs;
    size_t job_count;
    /* About ten times a second, on the caller's thread. A negative errno ends the run with it. */
    int (*tick)(void *data, double fraction_done);
    void *tick_data;

    struct job_outcome *outcomes; /* out: one for each job, even after a failure; or NULL */
    const char *engine;           /* out: these five as in struct os_queue_run */
    const char *fallback;
    unsigned depth_limit;
    double cpu_user_s;
    double cpu_system_s;
};

/*
 * The jobs must have passed job_fault(), and have at most OS_MAX_QUEUES threads between them, or it
 * gives -EINVAL. Returns 0, the tick's error, a failed I/O's, -ETIMEDOUT or
 * -ENOMEM, and leaves the message to the caller. engine_run_release() follows in every case.
 */
int engine_run(struct os *os, int storage, struct engine_run *run);
void engine_run_release(struct engine_run *run);
