/* A job's time series in fixed memory: when it is full, its intervals become twice as wide. */
#pragma once

#include "workload/job.h"

/* Times count from the job's start. */
struct series {
    struct job_interval *intervals; /* JOB_MAX_INTERVALS of them */
    size_t count;                   /* closed ones */
    struct job_interval open;
    bool by_bytes;
    uint64_t width;    /* in bytes or in nanoseconds, as is the next */
    uint64_t boundary; /* where the open interval ends */
    uint64_t closed_bytes;
};

/* 0 or -ENOMEM. The caller frees `intervals`. */
int series_init(struct series *series, const struct job *job);

/* Closes what ended before `time_ns`. It comes before the I/O of that moment is added. */
void series_advance(struct series *series, uint64_t time_ns);

static inline void series_add(struct series *series, uint64_t time_ns, uint32_t bytes,
                              uint64_t latency_ns)
{
    series->open.end_ns = time_ns;
    series->open.ios++;
    series->open.bytes += bytes;
    series->open.latency_sum_ns += latency_ns;
    series->open.latency_max_ns = MAX(series->open.latency_max_ns, latency_ns);
}

void series_end(struct series *series, uint64_t time_ns);

/* Both are by time, and were ended at the same time. */
void series_merge(struct series *into, const struct series *from);
