/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Work on a drive or a file, and what it costs.
 *
 * Open the target with nvmepower_device_open_storage(). Nothing is written to a drive without
 * nvmepower_settings_set_destroy_data(), or to an existing file without
 * nvmepower_settings_set_overwrite_target(). After a failure part-way, `*result` holds what was
 * done. Beside the errors of nvmepower_measure(3), a run may fail with:
 *
 * -EPERM: It would write without that leave, or the serial number is another drive's.
 * -EBUSY: It would write to a drive that is mounted or held.
 * -ENOSPC: The file does not fit.
 */
#ifndef NVMEPOWER_WORKLOAD_H
#define NVMEPOWER_WORKLOAD_H

#include <stdint.h>

#include <nvmepower/measure.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Where each I/O goes, and of what kind it is. The names are fio's. */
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
 * The I/O that a run makes: by default random reads of 4 KiB, one at a time, for 10 s. Values that
 * contradict each other, or do not fit the target, are refused by the run with -EINVAL.
 */
struct nvmepower_workload;

/* The caller frees what is made; NULL means out of memory. Freeing NULL does nothing. */
struct nvmepower_workload *nvmepower_workload_new(void);
void nvmepower_workload_free(struct nvmepower_workload *workload);

/* By default NVMEPOWER_PATTERN_RANDREAD. */
int nvmepower_workload_set_pattern(struct nvmepower_workload *workload,
                                   enum nvmepower_pattern pattern);

/* For the two mixed patterns: from 0 to 100, and by default 50. */
int nvmepower_workload_set_read_percent(struct nvmepower_workload *workload, unsigned percent);

/* A multiple of 512, up to 16 MiB. By default 4 KiB for a random pattern, and else 128 KiB. */
int nvmepower_workload_set_block_bytes(struct nvmepower_workload *workload, uint64_t block_bytes);

/* The part of the target to use, cut to whole blocks. A file that is made ends where it does. */
int nvmepower_workload_set_span_bytes(struct nvmepower_workload *workload, uint64_t span_bytes);
int nvmepower_workload_set_offset_bytes(struct nvmepower_workload *workload, uint64_t offset_bytes);

/* Of each thread, from 1 to 512. By default 1, or 32 at a fixed rate. */
int nvmepower_workload_set_queue_depth(struct nvmepower_workload *workload, unsigned depth);

/* From 1, the default, to 16. */
int nvmepower_workload_set_threads(struct nvmepower_workload *workload, unsigned threads);

/*
 * The run ends at the first of these two that is set. The time is from 1 ms to 30 days, and is cut
 * to whole milliseconds.
 */
int nvmepower_workload_set_time_ns(struct nvmepower_workload *workload, uint64_t time_ns);
int nvmepower_workload_set_total_bytes(struct nvmepower_workload *workload, uint64_t total_bytes);

/* Bursts need both. `duty` is the busy share of the time, from 0.001 to below 1. */
int nvmepower_workload_set_burst_bytes(struct nvmepower_workload *workload, uint64_t burst_bytes);
int nvmepower_workload_set_duty(struct nvmepower_workload *workload, double duty);

/* From 1 to 100 million, of all threads together. Latency counts from when each I/O was due. */
int nvmepower_workload_set_rate_iops(struct nvmepower_workload *workload, double rate_iops);

/*
 * Runs the workload, by default over all of the target; a file that does not exist is made, of 1
 * GiB by default, and removed. `settings` and `workload` may be NULL.
 */
int nvmepower_bench(struct nvmepower_device *device, const struct nvmepower_settings *settings,
                    const struct nvmepower_workload *workload, struct nvmepower_result **result);

/*
 * Writes the first `span_bytes` once, so that later reads find data. For 0 it takes 64 GB, all of a
 * smaller target, or 1 GiB of a new file. A file that it makes stays. `settings` may be NULL.
 */
int nvmepower_prepare(struct nvmepower_device *device, uint64_t span_bytes,
                      const struct nvmepower_settings *settings, struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
