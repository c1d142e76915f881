/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A drive: live, simulated, or read from a saved dump.
 *
 * A call with a `result` argument sets it, to NULL if there is none; the caller frees it.
 */
#ifndef NVMEPOWER_DEVICE_H
#define NVMEPOWER_DEVICE_H

#include <nvmepower/result.h>

#ifdef __cplusplus
extern "C" {
#endif

struct nvmepower_device;

enum nvmepower_change_flags {
    /* Allows a state that the kernel avoids on this drive, or would never allow a mounted one. */
    NVMEPOWER_FORCE = 1 << 0,
};

/*
 * `target` is a controller, namespace, partition or generic node, or a link to one; "sim:NAME" or
 * "sim:FILE.json"; or a saved dump ("-" is standard input), which supports only the calls that
 * read. A simulated machine lasts until its device is closed.
 */
int nvmepower_device_open(struct nvmepower_context *context, const char *target,
                          struct nvmepower_device **device);
void nvmepower_device_close(struct nvmepower_device *device);

/* The controllers of this machine or, given a target, only that one. Works without root. */
int nvmepower_list(struct nvmepower_context *context, const char *target,
                   struct nvmepower_result **result);

/* The power-state descriptors and the power features. */
int nvmepower_info(struct nvmepower_device *device, struct nvmepower_result **result);

int nvmepower_ps_get(struct nvmepower_device *device, struct nvmepower_result **result);

/* Changes the power state on purpose. The result says how to undo it. */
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
