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
 * The run, with the log's summary and with power and energy for each phase; a workload's
 * steps get their efficiency, and a suite's summaries are made anew. `offset_s` is the time
 * from the log's first sample to the start of the run; for NAN, the run's marks are found in the
 * log, and -ENOMSG means that they are not there. `options` may be NULL.
 */
int nvmepower_energy_of_run(struct nvmepower_context *context, const char *log_path,
                            const struct nvmepower_log_options *options,
                            const struct nvmepower_result *run, double offset_s,
                            struct nvmepower_result **result);

/*
 * The log's summary, and in `steps` the throughput, power and efficiency of each job in fio's JSON
 * report. `offset_s` is the time from the log's first sample to fio's first I/O; for NAN, the run
 * is found by the clocks or by its power. `from_s` and `to_s` bound the summary and the search, and
 * are the run itself if they are as far apart as it is long; either may be NAN. -ENOMSG means that
 * the run is not in the log, or could be in several places. `options` may be NULL.
 */
int nvmepower_energy_of_fio(struct nvmepower_context *context, const char *log_path,
                            const struct nvmepower_log_options *options, const char *fio_path,
                            double offset_s, double from_s, double to_s,
                            struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
