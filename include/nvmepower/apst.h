/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The table by which an idle drive puts itself to sleep.
 *
 * The calls that set the table of autonomous power state transitions (APST) change the drive on
 * purpose, and their results say how to undo it. Where the kernel refuses APST writes they go
 * through PM QoS and the module parameters, and fail with -ENOTSUP, changing nothing, for a table
 * that this route cannot express.
 */
#ifndef NVMEPOWER_APST_H
#define NVMEPOWER_APST_H

#include <stdint.h>

#include <nvmepower/device.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * The inputs of Linux's rule. What is not set comes from the drive's machine or, for a dump, from
 * Linux's defaults.
 */
struct nvmepower_apst_policy;

/* The caller frees what is made; NULL means out of memory. Freeing NULL does nothing. */
struct nvmepower_apst_policy *nvmepower_apst_policy_new(void);
void nvmepower_apst_policy_free(struct nvmepower_apst_policy *policy);

/*
 * The module parameters of nvme_core, in their own units. A primary timeout of 0 selects the rule
 * of kernels before 5.14. Every value is accepted.
 */
int nvmepower_apst_policy_set_max_latency_us(struct nvmepower_apst_policy *policy,
                                             uint64_t latency_us);
int nvmepower_apst_policy_set_primary_timeout_ms(struct nvmepower_apst_policy *policy,
                                                 uint64_t timeout_ms);
int nvmepower_apst_policy_set_primary_tolerance_us(struct nvmepower_apst_policy *policy,
                                                   uint64_t tolerance_us);
int nvmepower_apst_policy_set_secondary_timeout_ms(struct nvmepower_apst_policy *policy,
                                                   uint64_t timeout_ms);
int nvmepower_apst_policy_set_secondary_tolerance_us(struct nvmepower_apst_policy *policy,
                                                     uint64_t tolerance_us);

/*
 * The table in the drive, beside the kernel's settings.
 *
 * -ENODATA: The dump holds no APST table.
 */
int nvmepower_apst_show(struct nvmepower_device *device, struct nvmepower_result **result);

/*
 * The table that Linux would build, and why each state is used or not. `policy` may be NULL.
 *
 * -ENODATA: The dump holds no whole power table.
 */
int nvmepower_apst_plan(struct nvmepower_device *device, const struct nvmepower_apst_policy *policy,
                        struct nvmepower_result **result);

/*
 * Programs the table that `policy` gives; for NULL, the machine's own.
 *
 * -EPERM: A state in it needs NVMEPOWER_FORCE.
 */
int nvmepower_apst_set_policy(struct nvmepower_device *device,
                              const struct nvmepower_apst_policy *policy, unsigned flags,
                              struct nvmepower_result **result);

/*
 * `table` is FROM:TO:IDLE entries joined by commas, such as "0-2:3:100ms,3:4:2s"; or "empty".
 *
 * -EINVAL: The text is malformed, or leads to a state that is no sleep state of this drive.
 * -EPERM: A state in it needs NVMEPOWER_FORCE.
 */
int nvmepower_apst_set_table(struct nvmepower_device *device, const char *table, unsigned flags,
                             struct nvmepower_result **result);

/* Keeps the drive from going to sleep by itself. */
int nvmepower_apst_off(struct nvmepower_device *device, struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
