/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Opening a drive, and its power states.
 *
 * A device is a live drive, a simulated one, or a saved dump. A call that needs a live or simulated
 * drive fails with -ENOTSUP on a dump.
 */
#ifndef NVMEPOWER_DEVICE_H
#define NVMEPOWER_DEVICE_H

#include <nvmepower/result.h>

#ifdef __cplusplus
extern "C" {
#endif

struct nvmepower_device;

/* The `flags` of the calls that change a drive. */
enum nvmepower_change_flags {
    /* Allows a state that the kernel avoids on this drive, or would never allow a mounted one. */
    NVMEPOWER_FORCE = 1 << 0,
};

/*
 * `target` is a controller, namespace, partition or generic node, or a link to one; "sim:NAME" or
 * "sim:FILE.json"; or a saved dump or capture ("-" is standard input). The caller closes `*device`,
 * which is NULL after a failure. A simulated machine lasts until its device is closed.
 *
 * -ENODEV: It is no NVMe drive, or the drive is gone.
 * -ENOTUNIQ: The namespace has several controllers; name one.
 */
int nvmepower_device_open(struct nvmepower_context *context, const char *target,
                          struct nvmepower_device **device);

/*
 * As nvmepower_device_open(), but a file, which need not exist, is a place for a workload, and not
 * a dump.
 */
int nvmepower_device_open_storage(struct nvmepower_context *context, const char *target,
                                  struct nvmepower_device **device);

/* `device` may be NULL. Its results may outlive it. */
void nvmepower_device_close(struct nvmepower_device *device);

/*
 * The controllers of this machine or, unless `target` is NULL, only that one. Works without root.
 */
int nvmepower_list(struct nvmepower_context *context, const char *target,
                   struct nvmepower_result **result);

/*
 * The power-state descriptors and the power features.
 *
 * -ENODATA: The dump does not identify a drive.
 */
int nvmepower_info(struct nvmepower_device *device, struct nvmepower_result **result);

/* The power state that the drive reports now. */
int nvmepower_ps_get(struct nvmepower_device *device, struct nvmepower_result **result);

/*
 * Changes the power state on purpose. The result says how to undo it.
 *
 * -EINVAL: The drive has no such state.
 * -EPERM: The state needs NVMEPOWER_FORCE.
 */
int nvmepower_ps_set(struct nvmepower_device *device, unsigned ps, unsigned flags,
                     struct nvmepower_result **result);

/*
 * Puts back what a killed measurement left changed: on `target`'s drive or, for NULL, on every
 * drive. There may be a result even on failure.
 */
int nvmepower_restore(struct nvmepower_context *context, const char *target,
                      struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
