/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Power and energy from a meter's log. */
#ifndef NVMEPOWER_ENERGY_H
#define NVMEPOWER_ENERGY_H

#include <nvmepower/log_options.h>
#include <nvmepower/result.h>

#ifdef __cplusplus
extern "C" {
#endif

struct nvmepower_energy_options;

/* NULL when out of memory. The setters return 0, or -EINVAL for a value out of range. */
struct nvmepower_energy_options *nvmepower_energy_options_new(void);
void nvmepower_energy_options_free(struct nvmepower_energy_options *options);

/* The part to use, from the log's first sample. `to_s` may be INFINITY. */
int nvmepower_energy_options_set_range_s(struct nvmepower_energy_options *options, double from_s,
                                         double to_s);

/*
 * The log is of a known load, against which the meter passes or fails. A resistor needs a log with
 * the rail's voltage. The later call holds.
 */
int nvmepower_energy_options_set_reference_w(struct nvmepower_energy_options *options,
                                             double power_w);
int nvmepower_energy_options_set_reference_ohm(struct nvmepower_energy_options *options,
                                               double resistance_ohm);
/* The error that passes: above 0 and below 100, and 2 by default. */
int nvmepower_energy_options_set_tolerance_percent(struct nvmepower_energy_options *options,
                                                   double tolerance_percent);

/* Reads the log once, in bounded memory. "-" is standard input. Both options may be NULL. */
int nvmepower_energy(struct nvmepower_context *context, const char *log_path,
                     const struct nvmepower_log_options *log_options,
                     const struct nvmepower_energy_options *options,
                     struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
