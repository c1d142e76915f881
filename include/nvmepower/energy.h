/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Power and energy from a meter's log.
 *
 * A log may be plain or gzip, and "-" is standard input. It is read once, in bounded memory. Places
 * in a log are seconds from its first sample. `log_options` and `options` may be NULL. Each call
 * may fail with:
 *
 * -EINVAL: The log is unreadable or ambiguous, or an option does not suit the call.
 * -ENODATA: It has too few samples.
 */
#ifndef NVMEPOWER_ENERGY_H
#define NVMEPOWER_ENERGY_H

#include <stdbool.h>

#include <nvmepower/result.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a column of a log holds. */
enum nvmepower_column {
    NVMEPOWER_COLUMN_TIME,
    NVMEPOWER_COLUMN_POWER,
    NVMEPOWER_COLUMN_CURRENT,
    NVMEPOWER_COLUMN_VOLTAGE,
    NVMEPOWER_COLUMN_ENERGY, /* a cumulative counter */
    NVMEPOWER_COLUMN_SHUNT,  /* the voltage across a shunt */
    NVMEPOWER_COLUMN_CLKREQ,
};

/* What a log does not say for itself. Its numbers are finite and above 0. */
struct nvmepower_log_options;

/* What is asked of a log. */
struct nvmepower_energy_options;

/* The caller frees what is made; NULL means out of memory. Freeing NULL does nothing. */
struct nvmepower_log_options *nvmepower_log_options_new(void);
void nvmepower_log_options_free(struct nvmepower_log_options *options);

/*
 * Names a column by its heading or its number from 1, with a unit where the heading has none:
 * "Reading:mA", "3:W". Each power, current, shunt or energy column is a rail, and they are added.
 * There may be 16 rails, one time column and one CLKREQ column.
 */
int nvmepower_log_options_add_column(struct nvmepower_log_options *options,
                                     enum nvmepower_column role, const char *column);

/* The voltage of the next rail that has a current and no voltage column. */
int nvmepower_log_options_add_voltage_v(struct nvmepower_log_options *options, double voltage_v);

/* The resistance across which the shunt columns were measured. */
int nvmepower_log_options_set_shunt_ohm(struct nvmepower_log_options *options, double shunt_ohm);

/* Rows a second. It replaces any time column. */
int nvmepower_log_options_set_rate_hz(struct nvmepower_log_options *options, double rate_hz);

/* Where an energy counter returns to 0, in the unit of its column. */
int nvmepower_log_options_set_wrap(struct nvmepower_log_options *options, double range);

/* '.' or ',': for a log in which 1,234 could be either of two numbers. */
int nvmepower_log_options_set_decimal_mark(struct nvmepower_log_options *options, char mark);

/* The meter measured the whole machine, and not the drive alone. */
void nvmepower_log_options_set_whole_system(struct nvmepower_log_options *options,
                                            bool whole_system);

/* The caller frees what is made; NULL means out of memory. Freeing NULL does nothing. */
struct nvmepower_energy_options *nvmepower_energy_options_new(void);
void nvmepower_energy_options_free(struct nvmepower_energy_options *options);

/* The part to use: `from_s` is 0 or more, and `to_s` is later, or INFINITY. */
int nvmepower_energy_options_set_range_s(struct nvmepower_energy_options *options, double from_s,
                                         double to_s);

/*
 * Where a run starts in the log, which may be before its first sample. By default it is searched
 * for.
 */
int nvmepower_energy_options_set_offset_s(struct nvmepower_energy_options *options,
                                          double offset_s);

/*
 * The log is of a known load, against which the meter passes or fails. A resistor needs a log with
 * the rail's voltage. The later call holds.
 */
int nvmepower_energy_options_set_reference_w(struct nvmepower_energy_options *options,
                                             double power_w);
int nvmepower_energy_options_set_reference_ohm(struct nvmepower_energy_options *options,
                                               double resistance_ohm);

/* The error against the reference that passes: above 0 and below 100, and 2 by default. */
int nvmepower_energy_options_set_tolerance_percent(struct nvmepower_energy_options *options,
                                                   double tolerance_percent);

/*
 * The log's summary. It takes a range and a reference, and the outcome is FAILED if the meter
 * misses that.
 */
int nvmepower_energy(struct nvmepower_context *context, const char *log_path,
                     const struct nvmepower_log_options *log_options,
                     const struct nvmepower_energy_options *options,
                     struct nvmepower_result **result);

/*
 * A new result: `run`, with the log's summary and with power and energy for each phase. A
 * workload's steps get their efficiency, and a suite's summaries are made anew. It takes an offset;
 * without one, the run's marks are found in the log.
 *
 * -ENOMSG: The marks are not there.
 */
int nvmepower_energy_of_run(struct nvmepower_context *context, const char *log_path,
                            const struct nvmepower_result *run,
                            const struct nvmepower_log_options *log_options,
                            const struct nvmepower_energy_options *options,
                            struct nvmepower_result **result);

/*
 * The log's summary, and in "steps" the throughput, power and efficiency of each job in fio's JSON
 * report. It takes an offset, to fio's first I/O; without one, the run is found by the clocks or by
 * its power. A range bounds the summary and the search, and is the run itself if it is as long.
 *
 * -ENOMSG: The run is not in the log, or could be in several places.
 */
int nvmepower_energy_of_fio(struct nvmepower_context *context, const char *log_path,
                            const char *fio_path, const struct nvmepower_log_options *log_options,
                            const struct nvmepower_energy_options *options,
                            struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
