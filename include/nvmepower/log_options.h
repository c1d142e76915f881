/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a meter's log does not say for itself. A setter gives -EINVAL for a value out of range. */
#ifndef NVMEPOWER_LOG_OPTIONS_H
#define NVMEPOWER_LOG_OPTIONS_H

#include <stdbool.h>

#include <nvmepower/context.h>

#ifdef __cplusplus
extern "C" {
#endif

enum nvmepower_column {
    NVMEPOWER_COLUMN_TIME,
    NVMEPOWER_COLUMN_POWER,
    NVMEPOWER_COLUMN_CURRENT,
    NVMEPOWER_COLUMN_VOLTAGE,
    NVMEPOWER_COLUMN_ENERGY, /* a cumulative counter */
    NVMEPOWER_COLUMN_SHUNT,  /* the voltage across a shunt */
    NVMEPOWER_COLUMN_CLKREQ,
};

struct nvmepower_log_options;

/* NULL when out of memory. */
struct nvmepower_log_options *nvmepower_log_options_new(void);
void nvmepower_log_options_free(struct nvmepower_log_options *options);

/*
 * Names a column by its heading or its number from 1, with a unit where the heading has none:
 * "Reading:mA", "3:W". Each power, current, shunt or energy column is a rail, and they are added.
 */
int nvmepower_log_options_add_column(struct nvmepower_log_options *options,
                                     enum nvmepower_column role, const char *column);
/* The voltage of the next rail that has a current and no voltage column. */
int nvmepower_log_options_add_voltage_v(struct nvmepower_log_options *options, double voltage_v);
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

#ifdef __cplusplus
}
#endif

#endif
