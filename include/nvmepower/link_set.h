/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Changing a drive's PCIe link on purpose: its power states and its speed. */
#ifndef NVMEPOWER_LINK_SET_H
#define NVMEPOWER_LINK_SET_H

#include <limits.h>
#include <stdbool.h>

#include <nvmepower/device.h>

#ifdef __cplusplus
extern "C" {
#endif

#define NVMEPOWER_LINK_FASTEST UINT_MAX

/* What is not set stays as it is. */
struct nvmepower_link_change;

/* NULL when out of memory. */
struct nvmepower_link_change *nvmepower_link_change_new(void);
void nvmepower_link_change_free(struct nvmepower_link_change *change);

/*
 * `states` is "off", "all" (that the link can have), or exactly the states wanted, joined by
 * commas: l0s, l1, l1.1, l1.2, pcipm-l1.1, pcipm-l1.2. If each has + or - in front, the others stay
 * as they are. A substate brings L1 with it. -EINVAL for any other text.
 */
int nvmepower_link_change_set_aspm(struct nvmepower_link_change *change, const char *states);
void nvmepower_link_change_set_clock_pm(struct nvmepower_link_change *change, bool on);

/* 1 for 2.5 GT/s, and so on; or NVMEPOWER_LINK_FASTEST. */
void nvmepower_link_change_set_generation(struct nvmepower_link_change *change,
                                          unsigned generation);

/* Writes the states' registers directly, and the speed's where the kernel has no way to set it. */
void nvmepower_link_change_set_raw(struct nvmepower_link_change *change, bool raw);

/*
 * It changes the machine's ASPM policy where a state needs that, after a notice. The result says
 * how to undo it all. -ENOTSUP, with everything put back, if the platform refuses or the registers
 * do not show the change.
 */
int nvmepower_link_set(struct nvmepower_device *device, const struct nvmepower_link_change *change,
                       struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
