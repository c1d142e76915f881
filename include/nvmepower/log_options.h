/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a meter's log does not say for itself. */
#ifndef NVMEPOWER_LOG_OPTIONS_H
#define NVMEPOWER_LOG_OPTIONS_H

#include <nvmepower/context.h>

#ifdef __cplusplus
extern "C" {
#endif

struct nvmepower_log_options;

/* NULL when out of memory. */
struct nvmepower_log_options *nvmepower_log_options_new(void);
void nvmepower_log_options_free(struct nvmepower_log_options *options);

#ifdef __cplusplus
}
#endif

#endif
