/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Replaying recorded or synthetic I/O.
 *
 * The guards and errors of nvmepower_workload(3) hold.
 */
#ifndef NVMEPOWER_REPLAY_H
#define NVMEPOWER_REPLAY_H

#include <stdbool.h>
#include <stdint.h>

#include <nvmepower/workload.h>

#ifdef __cplusplus
extern "C" {
#endif

/* In place of a longest gap: none is cut. */
#define NVMEPOWER_KEEP_GAPS UINT64_MAX

/* What a wait means in a version 2 log, on which fio's code and its manual disagree. */
enum nvmepower_replay_waits {
    /* As FIO, with a notice, if each wait is above the last; otherwise the log is refused. */
    NVMEPOWER_REPLAY_WAITS_UNSTATED,
    NVMEPOWER_REPLAY_WAITS_FIO,    /* milliseconds since the start */
    NVMEPOWER_REPLAY_WAITS_MANUAL, /* microseconds since the last wait */
};

struct nvmepower_replay_options;

/* The caller frees what is made; NULL means out of memory. Freeing NULL does nothing. */
struct nvmepower_replay_options *nvmepower_replay_options_new(void);
void nvmepower_replay_options_free(struct nvmepower_replay_options *options);

/* The most I/Os in flight, from 1 to 512; 32 by default. */
int nvmepower_replay_options_set_queue_depth(struct nvmepower_replay_options *options,
                                             unsigned depth);

/*
 * Longer gaps between I/Os are cut to this; by default NVMEPOWER_KEEP_GAPS. With 0, each I/O starts
 * once the queue has room.
 */
int nvmepower_replay_options_set_max_gap_ns(struct nvmepower_replay_options *options,
                                            uint64_t gap_ns);

/* Only so much of the target's start is used: 1 MiB or more. For a new file, 1 GiB by default. */
int nvmepower_replay_options_set_span_bytes(struct nvmepower_replay_options *options,
                                            uint64_t span_bytes);

/* I/O past the span is folded into it. */
void nvmepower_replay_options_set_fold(struct nvmepower_replay_options *options, bool fold);

/* Leaves out writes, trims and flushes, so that no leave to write is needed. */
void nvmepower_replay_options_set_reads_only(struct nvmepower_replay_options *options,
                                             bool reads_only);

/* Of a trace that has several: the file as fio names it, or blkparse's "major,minor". */
int nvmepower_replay_options_set_select(struct nvmepower_replay_options *options, const char *name);

/* By default NVMEPOWER_REPLAY_WAITS_UNSTATED. */
int nvmepower_replay_options_set_waits(struct nvmepower_replay_options *options,
                                       enum nvmepower_replay_waits waits);

/*
 * `trace` is a fio I/O log or blkparse's text, "-" for standard input, or "synthetic:light",
 * "synthetic:heavy" or "synthetic:office", which the seed fixes. It is read and checked whole
 * before any I/O. `settings` and `options` may be NULL.
 *
 * -ERANGE: The trace reaches past the span, and is not folded.
 */
int nvmepower_replay(struct nvmepower_device *device, const char *trace,
                     const struct nvmepower_settings *settings,
                     const struct nvmepower_replay_options *options,
                     struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
