/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Work on a drive or a file, and what it costs. Nothing is written to a drive without
 * nvmepower_settings_set_destroy_data(), or to an existing file without
 * nvmepower_settings_set_overwrite_target(). After a failure, `*result` holds what was done.
 */
#ifndef NVMEPOWER_WORKLOAD_H
#define NVMEPOWER_WORKLOAD_H

#include <nvmepower/measure.h>

#ifdef __cplusplus
extern "C" {
#endif

/* As nvmepower_device_open(), but a file, which need not exist, is a place to work, not a dump. */
int nvmepower_device_open_storage(struct nvmepower_context *context, const char *target,
                                  struct nvmepower_device **device);

#ifdef __cplusplus
}
#endif

#endif
