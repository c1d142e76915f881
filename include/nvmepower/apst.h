/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Autonomous power state transitions: the table by which an idle drive puts itself to sleep. */
#ifndef NVMEPOWER_APST_H
#define NVMEPOWER_APST_H

#include <stdint.h>

#include <nvmepower/device.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * The inputs of Linux's rule. What is not set comes from the drive's machine or, for a dump, from
 * Linux's defaults. A primary timeout of 0 selects the rule of kernels before 5.14.
 */
struct nvmepower_apst_policy;

/* NULL when out of memory. */
struct nvmepower_apst_policy *nvmepower_apst_policy_new(void);
void nvmepower_apst_policy_free(struct nvmepower_apst_policy *policy);
void nvmepower_apst_policy_set_max_latency_us(struct nvmepower_apst_policy *policy, uint64_t us);
void nvmepower_apst_policy_set_primary_timeout_ms(struct nvmepower_apst_policy *policy,
                                                  uint64_t ms);
void nvmepower_apst_policy_set_primary_tolerance_us(struct nvmepower_apst_policy *policy,
                                                    uint64_t us);
void nvmepower_apst_policy_set_secondary_timeout_ms(struct nvmepower_apst_policy *policy,
                                                    uint64_t ms);
void nvmepower_apst_policy_set_secondary_tolerance_us(struct nvmepower_apst_policy *policy,
                                                      uint64_t us);

/* The table in the drive, beside the kernel's settings. */
int nvmepower_apst_show(struct nvmepower_device *device, struct nvmepower_result **result);

/* The table that Linux would build, and why each state is used or not. `policy` may be NULL. */
int nvmepower_apst_plan(struct nvmepower_device *device, const struct nvmepower_apst_policy *policy,
                        struct nvmepower_result **result);

/*
 * The three calls below change the drive on purpose, and their results say how to undo it. Where
 * the kernel refuses APST writes they go through PM QoS and the module parameters, and fail with
 * -ENOTSUP, changing nothing, for a table that this route cannot express.
 */

/* Programs the table that `policy` gives; for NULL, the machine's own. */
int nvmepower_apst_set_policy(struct nvmepower_device *device,
                              const struct nvmepower_apst_policy *policy, unsigned flags,
                              struct nvmepower_result **result);

/* `table` is FROM:TO:IDLE entries joined by commas, such as "0-2:3:100ms,3:4:2s"; or "empty". */
int nvmepower_apst_set_table(struct nvmepower_device *device, const char *table, unsigned flags,
                             struct nvmepower_result **result);

int nvmepower_apst_off(struct nvmepower_device *device, struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
