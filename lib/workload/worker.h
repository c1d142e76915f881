/* The owner of one queue: it issues a thread's share of a job, and counts what completes. */
#pragma once

#include <stdatomic.h>

#include "workload/bursts.h"
#include "workload/series.h"
#include "workload/stream.h"

/* What a job's workers share. */
struct team {
    const struct job *job;
    _Atomic uint64_t start_ns; /* OS_NEVER until the first turn */
    atomic_bool overloaded;
    atomic_bool *failed; /* of the whole run */
    struct bursts bursts;
};

struct flight {
    struct os_io io;
    uint64_t start_ns;
};

/* Times count from the job's start, except in `outcome`. */
struct worker {
    struct team *team;
    struct stream stream;
    struct series series;
    uint64_t limit_ns;
    uint64_t time_ns;        /* of the last turn */
    _Atomic uint64_t issued; /* for the caller's thread to show progress */

    uint64_t burst_left;
    uint64_t arrivals;
    bool resting;

    /* Reads and writes have lanes of their own, or a read would replace the data to write. */
    uint8_t *buffer;
    size_t buffer_bytes;
    uint8_t *lanes[JOB_DIRECTIONS];
    size_t lane_bytes[JOB_DIRECTIONS];
    uint64_t stamp;
    unsigned reads_until_check;

    unsigned in_flight;
    uint16_t slots[OS_MAX_QUEUE_DEPTH]; /* free from `in_flight` on, the last used first */
    struct flight flights[OS_MAX_QUEUE_DEPTH];
    struct job_outcome outcome; /* its counts and its error */
};

/* `number` is unique in the run, and `salt` differs between runs. NULL when out of memory. */
struct worker *worker_new(struct team *team, unsigned thread, unsigned number, uint64_t salt);

/* With `abandoned`, the buffer stays: the kernel may yet use it. */
void worker_free(struct worker *worker, bool abandoned);

struct os_queue worker_queue(struct worker *worker);
