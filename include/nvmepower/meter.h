/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Live power meters. A spec names one: KIND[:ARGUMENT][,key=value...]. */
#ifndef NVMEPOWER_METER_H
#define NVMEPOWER_METER_H

#include <stdint.h>

#include <nvmepower/context.h>
#include <nvmepower/result.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The kinds of meter, and the sources that this machine has. Touches no network and no drive. */
int nvmepower_meter_list(struct nvmepower_context *context, struct nvmepower_result **result);

/* What to record. It copies no strings: keep them until it is freed. */
struct nvmepower_recording;

/* NULL when out of memory. */
struct nvmepower_recording *nvmepower_recording_new(void);
void nvmepower_recording_free(struct nvmepower_recording *recording);

/* The drive, for the meters "drive" and "sim". */
void nvmepower_recording_set_target(struct nvmepower_recording *recording, const char *target);

/* The longest time to record; a command that is still running is then ended. 0 is no limit. */
void nvmepower_recording_set_time_ns(struct nvmepower_recording *recording, uint64_t time_ns);

/* Measured first. By default, 5 s for a whole-system meter with a command, and else none. */
void nvmepower_recording_set_baseline_ns(struct nvmepower_recording *recording,
                                         uint64_t baseline_ns);

/* Saves the samples as CSV. `flags` is 0 or NVMEPOWER_SAVE_OVERWRITE. */
void nvmepower_recording_set_log(struct nvmepower_recording *recording, const char *path,
                                 unsigned flags);

/* `arguments` ends in NULL. Its standard output goes to `output_fd`, or is inherited for -1. */
void nvmepower_recording_set_command(struct nvmepower_recording *recording,
                                     const char *const *arguments, int output_fd);

/*
 * Records until the command exits, the time is up, or the context is cancelled, which here is a
 * proper end and no error. There may be a result even on failure.
 */
int nvmepower_meter_record(struct nvmepower_context *context, const char *spec,
                           const struct nvmepower_recording *recording,
                           struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
