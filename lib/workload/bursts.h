/*
 * Keeps a job's threads in step, so that the drive rests when they do. No thread wakes another:
 * one that ends early sleeps for as long as the rest is sure to last, and then asks again.
 */
#pragma once

#include <pthread.h>

#include "base/util.h"

/* Times count from the job's start. */
struct bursts {
    pthread_mutex_t mutex;
    double rest_per_busy;
    unsigned members;
    unsigned arrived;
    uint64_t ended; /* bursts that every thread has been through */
    bool resting;
    uint64_t since_ns; /* when this burst or rest began */
    uint64_t resume_ns;
    uint64_t rested_ns;
};

void bursts_init(struct bursts *bursts, double duty, unsigned threads);
void bursts_release(struct bursts *bursts);

/* A thread's part of the burst has completed. */
void bursts_arrive(struct bursts *bursts, uint64_t time_ns);

/* For a thread that has arrived `arrivals` times: when to ask again, or `time_ns` to go on. */
uint64_t bursts_resume_ns(struct bursts *bursts, uint64_t arrivals, uint64_t time_ns);

/* A thread will take part in no more bursts. */
void bursts_leave(struct bursts *bursts, uint64_t arrivals, uint64_t time_ns);

/* Once every thread has ended. */
uint64_t bursts_busy_ns(const struct bursts *bursts, uint64_t end_ns);
