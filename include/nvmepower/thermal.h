/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Temperatures, the limits at which a drive warns or throttles, and permissive mode. */
#ifndef NVMEPOWER_THERMAL_H
#define NVMEPOWER_THERMAL_H

#include <limits.h>

#include <nvmepower/device.h>

#ifdef __cplusplus
extern "C" {
#endif

/* In place of a temperature: no limit. */
#define NVMEPOWER_THERMAL_OFF INT_MIN

enum nvmepower_thermal_limit {
    NVMEPOWER_THERMAL_TMT1,  /* the drive throttles lightly */
    NVMEPOWER_THERMAL_TMT2,  /* the drive throttles heavily */
    NVMEPOWER_THERMAL_OVER,  /* a sensor at or above this raises the SMART alarm */
    NVMEPOWER_THERMAL_UNDER, /* as does one at or below this */
};

/* The limits to change; the others stay. A setter gives -EINVAL for what NVMe cannot express. */
struct nvmepower_thermal_limits;

/* NULL when out of memory. */
struct nvmepower_thermal_limits *nvmepower_thermal_limits_new(void);
void nvmepower_thermal_limits_free(struct nvmepower_thermal_limits *limits);
int nvmepower_thermal_limits_set_c(struct nvmepower_thermal_limits *limits,
                                   enum nvmepower_thermal_limit limit, int temperature_c);
/* Whose over and under thresholds: sensor 1 to 8, or 0, the default, for the composite. */
int nvmepower_thermal_limits_set_sensor(struct nvmepower_thermal_limits *limits, unsigned sensor);

/* Sensors, thresholds and throttling. A dump gives only the drive's fixed limits. */
int nvmepower_thermal_show(struct nvmepower_device *device, struct nvmepower_result **result);

/*
 * Changes all of the limits or none, and says how to undo that. NVMEPOWER_FORCE allows a threshold
 * that the kernel's quirks avoid on this drive.
 */
int nvmepower_thermal_set(struct nvmepower_device *device,
                          const struct nvmepower_thermal_limits *limits, unsigned flags,
                          struct nvmepower_result **result);

/* Permissive mode lets background work exceed a sleep state's power limit. */
int nvmepower_permissive_show(struct nvmepower_device *device, struct nvmepower_result **result);
int nvmepower_permissive_set(struct nvmepower_device *device, bool enabled,
                             struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
