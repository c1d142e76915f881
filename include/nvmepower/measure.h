/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Measurements. They only read the drive, and put every setting back before they return. When one
 * fails or is cancelled part-way, `*result` still holds the samples so far.
 *
 * A measurement locks the calling program in memory until its device is closed.
 */
#ifndef NVMEPOWER_MEASURE_H
#define NVMEPOWER_MEASURE_H

#include <stdint.h>

#include <nvmepower/device.h>

#ifdef __cplusplus
extern "C" {
#endif

#define NVMEPOWER_MAX_SAMPLES 100000
/* Seeds stay exact in JSON. */
#define NVMEPOWER_MAX_SEED ((UINT64_C(1) << 53) - 1)

/* How the drive is sent to sleep. */
enum nvmepower_entry {
    NVMEPOWER_ENTRY_FORCED, /* by command */
    NVMEPOWER_ENTRY_APST,   /* by its own timer */
};

/* The options of a measurement. A setter that returns int gives -EINVAL for a value out of range.
 */
struct nvmepower_settings;

/* NULL when out of memory. */
struct nvmepower_settings *nvmepower_settings_new(void);
void nvmepower_settings_free(struct nvmepower_settings *settings);

/* Restricts the run to the states added. By default it takes every state. */
int nvmepower_settings_add_ps(struct nvmepower_settings *settings, unsigned ps);
/* Trials per state, however long they take. By default 300, or as many as fit in 25 s. */
int nvmepower_settings_set_samples(struct nvmepower_settings *settings, unsigned count);
/* Fixes the order of trials, the gaps and the blocks. By default it comes from the clock. */
int nvmepower_settings_set_seed(struct nvmepower_settings *settings, uint64_t seed);
int nvmepower_settings_set_entry(struct nvmepower_settings *settings, enum nvmepower_entry entry);
/* See NVMEPOWER_FORCE. */
void nvmepower_settings_set_force(struct nvmepower_settings *settings, bool force);

/* What waking from each state costs, against the drive's claim. `settings` may be NULL. */
int nvmepower_wake_latency(struct nvmepower_device *device,
                           const struct nvmepower_settings *settings,
                           struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
