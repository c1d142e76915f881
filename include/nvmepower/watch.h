/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A drive's idle gaps and who ends them, seen without touching it. */
#ifndef NVMEPOWER_WATCH_H
#define NVMEPOWER_WATCH_H

#include <stdint.h>

#include <nvmepower/result.h>

#ifdef __cplusplus
extern "C" {
#endif

struct nvmepower_watch_options;

/* The caller frees what is made; NULL means out of memory. Freeing NULL does nothing. */
struct nvmepower_watch_options *nvmepower_watch_options_new(void);
void nvmepower_watch_options_free(struct nvmepower_watch_options *options);

/* From 1 ms to 30 days. By default a minute. */
int nvmepower_watch_options_set_time_ns(struct nvmepower_watch_options *options, uint64_t time_ns);

/* A saved report of the drive, so that states can be named. */
int nvmepower_watch_options_set_drive_path(struct nvmepower_watch_options *options,
                                           const char *path);

/*
 * Watches `target`, or for NULL the machine's only drive. `options` may be NULL. Without access to
 * tracing it uses block statistics, with a notice. A cancel ends it within 2 s, and it then returns
 * 0 and a complete result. If the watch breaks off, `*result` holds what was seen.
 *
 * -ENODEV, -ENOTUNIQ: `target` is NULL, and the machine has no drive, or several.
 * -ENODATA: There are no usable statistics, or the saved report has no power table.
 */
int nvmepower_watch(struct nvmepower_context *context, const char *target,
                    const struct nvmepower_watch_options *options,
                    struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
