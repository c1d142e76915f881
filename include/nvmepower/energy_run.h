/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Joining a meter's log with a run that was recorded beside it. */
#ifndef NVMEPOWER_ENERGY_RUN_H
#define NVMEPOWER_ENERGY_RUN_H

#include <nvmepower/log_options.h>
#include <nvmepower/result.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * The run, with the log's summary and with power and energy for each phase. `offset_s` is the time
 * from the log's first sample to the start of the run; for NAN, the run's marks are found in the
 * log, and -ENOMSG means that they are not there. `options` may be NULL.
 */
int nvmepower_energy_of_run(struct nvmepower_context *context, const char *log_path,
                            const struct nvmepower_log_options *options,
                            const struct nvmepower_result *run, double offset_s,
                            struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
