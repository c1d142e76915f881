/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Work on a drive or a file, and what it costs. Nothing is written to a drive without
 * nvmepower_settings_set_destroy_data(), or to an existing file without
 * nvmepower_settings_set_overwrite_target(). After a failure, `*result` holds what was done.
 */
#ifndef NVMEPOWER_WORKLOAD_H
#define NVMEPOWER_WORKLOAD_H

#include <nvmepower/measure.h>

#ifdef __cplusplus
extern "C" {
#endif

/* As nvmepower_device_open(), but a file, which need not exist, is a place to work, not a dump. */
int nvmepower_device_open_storage(struct nvmepower_context *context, const char *target,
                                  struct nvmepower_device **device);

#define NVMEPOWER_MAX_QUEUE_DEPTH 512
#define NVMEPOWER_MAX_THREADS 16

enum nvmepower_pattern {
    NVMEPOWER_PATTERN_RANDREAD,
    NVMEPOWER_PATTERN_RANDWRITE,
    NVMEPOWER_PATTERN_RANDRW,
    NVMEPOWER_PATTERN_READ,
    NVMEPOWER_PATTERN_WRITE,
    NVMEPOWER_PATTERN_RW,
    NVMEPOWER_PATTERN_TRIM, /* sequential */
};

/*
 * The I/O that a run makes. A setter that returns int gives -EINVAL for a value out of range.
 * Values that contradict each other, or do not fit the target, are refused by the run.
 */
struct nvmepower_workload;

/* Random reads of 4 KiB, one at a time, for 10 s. NULL when out of memory. */
struct nvmepower_workload *nvmepower_workload_new(void);
void nvmepower_workload_free(struct nvmepower_workload *workload);

int nvmepower_workload_set_pattern(struct nvmepower_workload *workload,
                                   enum nvmepower_pattern pattern);
/* For the two mixed patterns. By default 50. */
int nvmepower_workload_set_read_percent(struct nvmepower_workload *workload, unsigned percent);
/* A multiple of 512, up to 16 MiB. By default 4 KiB for a random pattern, and else 128 KiB. */
int nvmepower_workload_set_block_bytes(struct nvmepower_workload *workload, uint64_t block_bytes);
/* The part of the target to use, cut to whole blocks. A file that is made ends where it does. */
int nvmepower_workload_set_span_bytes(struct nvmepower_workload *workload, uint64_t span_bytes);
int nvmepower_workload_set_offset_bytes(struct nvmepower_workload *workload, uint64_t offset_bytes);
/* Of each thread. By default 1, or 32 at a fixed rate. */
int nvmepower_workload_set_queue_depth(struct nvmepower_workload *workload, unsigned depth);
int nvmepower_workload_set_threads(struct nvmepower_workload *workload, unsigned threads);
/* The run ends at the first of these two that is set. The time is from 1 ms to 30 days. */
int nvmepower_workload_set_time_ms(struct nvmepower_workload *workload, uint64_t time_ms);
int nvmepower_workload_set_total_bytes(struct nvmepower_workload *workload, uint64_t total_bytes);
/* Bursts need both. `duty` is the busy share of the time, from 0.001 to below 1. */
int nvmepower_workload_set_burst_bytes(struct nvmepower_workload *workload, uint64_t burst_bytes);
int nvmepower_workload_set_duty(struct nvmepower_workload *workload, double duty);
/* From 1 to 100 million, of all threads together. Latency counts from when each I/O was due. */
int nvmepower_workload_set_rate_iops(struct nvmepower_workload *workload, double rate_iops);

/*
 * Runs the workload, by default over all of the target; a file that does not exist is made, of
 * 1 GiB by default, and removed. `settings` and `workload` may be NULL.
 */
int nvmepower_bench(struct nvmepower_device *device, const struct nvmepower_settings *settings,
                    const struct nvmepower_workload *workload, struct nvmepower_result **result);

/*
 * Writes the first `span_bytes` once, so that later reads find data. For 0 it takes 64 GB, all of a
 * smaller target, or 1 GiB of a new file. A file that it makes stays. `settings` may be NULL.
 */
int nvmepower_prepare(struct nvmepower_device *device, const struct nvmepower_settings *settings,
                      uint64_t span_bytes, struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
