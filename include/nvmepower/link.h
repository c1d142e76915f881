/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A drive's PCIe link. */
#ifndef NVMEPOWER_LINK_H
#define NVMEPOWER_LINK_H

#include <nvmepower/result.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Both ends of every link between a drive and the root. `target` is a drive; NULL for every drive;
 * or a config-space dump ("-" is standard input), as lspci -xxxx text or a copy of sysfs's `config`
 * file. Without root, what only the registers hold is null. Reading wakes the link. Given NULL,
 * there may be a result even on failure.
 */
int nvmepower_link_show(struct nvmepower_context *context, const char *target,
                        struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
