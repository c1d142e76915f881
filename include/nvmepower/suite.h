/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Many workload steps, described as data.
 *
 * The guards and errors of nvmepower_workload(3) hold. Without leave to write, a suite runs the
 * parts that only read, and its result lists the others as left out.
 */
#ifndef NVMEPOWER_SUITE_H
#define NVMEPOWER_SUITE_H

#include <stdbool.h>
#include <stdint.h>

#include <nvmepower/replay.h>

#ifdef __cplusplus
extern "C" {
#endif

struct nvmepower_suite_options;

/* The caller frees what is made; NULL means out of memory. Freeing NULL does nothing. */
struct nvmepower_suite_options *nvmepower_suite_options_new(void);
void nvmepower_suite_options_free(struct nvmepower_suite_options *options);

/* Shrinks capacity, spans, amounts and times by a factor from 1e-9 to 1. */
int nvmepower_suite_options_set_scale(struct nvmepower_suite_options *options, double scale);

/* The capacity to use, before scaling. By default a drive's own; for a file, 64 GB or its size. */
int nvmepower_suite_options_set_capacity_bytes(struct nvmepower_suite_options *options,
                                               uint64_t capacity_bytes);

/* Such as "client" or "enterprise". By default the suite's first. */
int nvmepower_suite_options_set_variant(struct nvmepower_suite_options *options, const char *name);

/*
 * These replace the suite's values in every measured step, within the ranges of
 * nvmepower_workload(3). Up to 16 of each may be added.
 */
int nvmepower_suite_options_add_threads(struct nvmepower_suite_options *options, unsigned threads);
int nvmepower_suite_options_add_queue_depth(struct nvmepower_suite_options *options,
                                            unsigned depth);
int nvmepower_suite_options_add_block_bytes(struct nvmepower_suite_options *options,
                                            uint64_t block_bytes);

/* For a suite that replays: its trace, as nvmepower_replay() takes it. */
int nvmepower_suite_options_set_trace(struct nvmepower_suite_options *options, const char *trace);

/*
 * For a suite that replays: its longest gap, above 0, or NVMEPOWER_KEEP_GAPS. By default the
 * suite's own.
 */
int nvmepower_suite_options_set_max_gap_ns(struct nvmepower_suite_options *options,
                                           uint64_t gap_ns);

/* For retention: the saved result of the first day. */
int nvmepower_suite_options_set_first_run_path(struct nvmepower_suite_options *options,
                                               const char *path);

/*
 * A file that is replaced with the result so far, between steps. The caller saves the final result.
 * With `resume`, the run continues the one that the file holds.
 */
int nvmepower_suite_options_set_progress_path(struct nvmepower_suite_options *options,
                                              const char *path, bool resume);

/* Sets a link's speed through its registers where the kernel cannot: see nvmepower-link-set(1). */
void nvmepower_suite_options_set_raw(struct nvmepower_suite_options *options, bool raw);

/* Gives the steps, their time and the bytes that they write, and runs none. It needs no leave. */
void nvmepower_suite_options_set_dry_run(struct nvmepower_suite_options *options, bool dry_run);

/* The built-in suites. */
int nvmepower_suite_list(struct nvmepower_context *context, struct nvmepower_result **result);

/*
 * Runs a built-in suite, or the file `suite` if that holds a '/' or a '.'. `settings` and `options`
 * may be NULL. After a failure part-way, `*result` holds what was done, and can be resumed.
 *
 * -ENOENT: There is no such suite.
 * -EALREADY: The run to resume has no part left.
 */
int nvmepower_suite(struct nvmepower_device *device, const char *suite,
                    const struct nvmepower_settings *settings,
                    const struct nvmepower_suite_options *options,
                    struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
