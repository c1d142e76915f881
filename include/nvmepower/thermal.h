/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Temperatures, thermal limits and permissive mode. */
#ifndef NVMEPOWER_THERMAL_H
#define NVMEPOWER_THERMAL_H

#include <limits.h>
#include <stdbool.h>

#include <nvmepower/device.h>

#ifdef __cplusplus
extern "C" {
#endif

/* In place of a temperature: no limit. */
#define NVMEPOWER_THERMAL_OFF INT_MIN

/* The temperatures at which a drive throttles or warns. */
enum nvmepower_thermal_limit {
    NVMEPOWER_THERMAL_TMT1,  /* the drive throttles lightly */
    NVMEPOWER_THERMAL_TMT2,  /* the drive throttles heavily */
    NVMEPOWER_THERMAL_OVER,  /* a sensor at or above this raises the SMART alarm */
    NVMEPOWER_THERMAL_UNDER, /* as does one at or below this */
};

/* What to change. What is not set stays as it is. */
struct nvmepower_thermal_change;

/* The caller frees what is made; NULL means out of memory. Freeing NULL does nothing. */
struct nvmepower_thermal_change *nvmepower_thermal_change_new(void);
void nvmepower_thermal_change_free(struct nvmepower_thermal_change *change);

/* Degrees Celsius that NVMe can express, or NVMEPOWER_THERMAL_OFF. */
int nvmepower_thermal_change_set_limit_c(struct nvmepower_thermal_change *change,
                                         enum nvmepower_thermal_limit limit, int temperature_c);

/* Whose over and under thresholds: sensor 1 to 8, or 0, the default, for the composite. */
int nvmepower_thermal_change_set_sensor(struct nvmepower_thermal_change *change, unsigned sensor);

/* Sensors, thresholds and throttling. A dump gives only the drive's fixed limits. */
int nvmepower_thermal_show(struct nvmepower_device *device, struct nvmepower_result **result);

/*
 * Changes all of the limits or none, on purpose. The result says how to undo it.
 *
 * -ENOTSUP: The drive has no such limit.
 * -EPERM: The kernel's quirks avoid this threshold on this drive, and `flags` lacks
 *   NVMEPOWER_FORCE.
 */
int nvmepower_thermal_set(struct nvmepower_device *device,
                          const struct nvmepower_thermal_change *change, unsigned flags,
                          struct nvmepower_result **result);

/*
 * Whether the drive has permissive mode, which lets background work exceed a sleep state's power
 * limit, and whether it is on.
 */
int nvmepower_permissive_show(struct nvmepower_device *device, struct nvmepower_result **result);

/*
 * Changes the mode on purpose. The result says how to undo it.
 *
 * -ENOTSUP: The drive has no permissive mode.
 */
int nvmepower_permissive_set(struct nvmepower_device *device, bool enabled,
                             struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
