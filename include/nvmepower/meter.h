/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Recording with a live power meter.
 *
 * A spec names a meter, as KIND[:ARGUMENT][,key=value...]; nvmepower-meter(1) lists them.
 */
#ifndef NVMEPOWER_METER_H
#define NVMEPOWER_METER_H

#include <stdint.h>

#include <nvmepower/result.h>

#ifdef __cplusplus
extern "C" {
#endif

struct nvmepower_meter_options;

/* The caller frees what is made; NULL means out of memory. Freeing NULL does nothing. */
struct nvmepower_meter_options *nvmepower_meter_options_new(void);
void nvmepower_meter_options_free(struct nvmepower_meter_options *options);

/*
 * The longest time to record, above 0 and up to 30 days; a command that is still running is then
 * ended. By default there is no limit.
 */
int nvmepower_meter_options_set_time_ns(struct nvmepower_meter_options *options, uint64_t time_ns);

/*
 * Measured first, for up to 30 days; 0 is none. By default 5 s for a whole-system meter with a
 * command, and else none.
 */
int nvmepower_meter_options_set_baseline_ns(struct nvmepower_meter_options *options,
                                            uint64_t baseline_ns);

/* Saves the samples as CSV. `flags` are those of nvmepower_result_save(). */
int nvmepower_meter_options_set_log_path(struct nvmepower_meter_options *options, const char *path,
                                         unsigned flags);

/*
 * A program to run while recording. `arguments` ends in NULL, and is copied. The program's standard
 * output goes to `output_fd`, which the caller keeps open, or is inherited for -1.
 */
int nvmepower_meter_options_set_command(struct nvmepower_meter_options *options,
                                        const char *const *arguments, int output_fd);

/* The kinds of meter, and the sources that this machine has. Touches no network and no drive. */
int nvmepower_meter_list(struct nvmepower_context *context, struct nvmepower_result **result);

/*
 * Records until the command exits, the time is up, or the context is cancelled, which here is a
 * proper end and no error. `target` is the drive for the meters "drive" and "sim", and may
 * otherwise be NULL, as may `options`. The outcome is FAILED if the command fails. There may be a
 * result even on failure.
 *
 * -EEXIST: The log's file exists.
 * -EIO: The meter failed before the end.
 * -ECANCELED: It was cancelled during the baseline.
 */
int nvmepower_meter_record(struct nvmepower_context *context, const char *target, const char *spec,
                           const struct nvmepower_meter_options *options,
                           struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
