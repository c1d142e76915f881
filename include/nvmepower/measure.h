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

/* The idle settings under which a measurement runs. */
enum nvmepower_profile {
    NVMEPOWER_PROFILE_CURRENT, /* as found */
    NVMEPOWER_PROFILE_ACTIVE,  /* APST and ASPM off */
    NVMEPOWER_PROFILE_DESKTOP, /* APST and L1, without its substates */
    NVMEPOWER_PROFILE_LAPTOP,  /* everything on, L1.2 included */
    NVMEPOWER_PROFILE_ALL,     /* active, desktop and laptop in turn */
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
int nvmepower_settings_set_profile(struct nvmepower_settings *settings,
                                   enum nvmepower_profile profile);
/* For wake-latency: also splits the delay among the CPU, the link and the drive. */
void nvmepower_settings_set_attribute(struct nvmepower_settings *settings, bool attribute);
/* For a sweep: the longest gap, from 10 ms to 10 min. By default it follows the APST table. */
int nvmepower_settings_set_max_idle_ms(struct nvmepower_settings *settings, uint64_t idle_ms);
/* For a stress run: how long it lasts, from 1 ms to 30 days. */
int nvmepower_settings_set_duration_ms(struct nvmepower_settings *settings, uint64_t duration_ms);
/* For a stress run: a file that gets each cycle before it starts. The path is copied. */
int nvmepower_settings_set_log_path(struct nvmepower_settings *settings, const char *path);
/*
 * A live meter, as in nvmepower-meter(1), or "none". The spec is copied. By default a simulated
 * drive has its own meter, and a real one none.
 */
int nvmepower_settings_set_meter(struct nvmepower_settings *settings, const char *spec);
/*
 * Starts and ends the run with a pattern of read bursts, by which a meter's log is aligned later.
 * `slot_ms`, from 10 ms to 1 min, is the shortest burst: at least four of the meter's samples. An
 * idle run always has marks, with a slot of 40 ms by default.
 */
int nvmepower_settings_set_marks_ms(struct nvmepower_settings *settings, uint64_t slot_ms);
/* For an idle run: how long each state and profile is held, from 100 ms to a day. */
int nvmepower_settings_set_dwell_ms(struct nvmepower_settings *settings, uint64_t dwell_ms);
/* See NVMEPOWER_FORCE. */
void nvmepower_settings_set_force(struct nvmepower_settings *settings, bool force);
/* For a workload: allows it to destroy all data on the drive with this serial number. */
int nvmepower_settings_set_destroy_data(struct nvmepower_settings *settings, const char *serial);
/* For a workload: allows it to write into a file that already exists. */
void nvmepower_settings_set_overwrite_target(struct nvmepower_settings *settings, bool overwrite);

/* What waking from each state costs, against the drive's claim. `settings` may be NULL. */
int nvmepower_wake_latency(struct nvmepower_device *device,
                           const struct nvmepower_settings *settings,
                           struct nvmepower_result **result);

/* The cost of a read that arrives while the drive is falling asleep, against the claim. */
int nvmepower_entry_latency(struct nvmepower_device *device,
                            const struct nvmepower_settings *settings,
                            struct nvmepower_result **result);

/* Latency against idle time under the APST table in force: does the drive sleep by itself? */
int nvmepower_sweep(struct nvmepower_device *device, const struct nvmepower_settings *settings,
                    struct nvmepower_result **result);

/* Checks and times the change between every pair of power states. */
int nvmepower_ps_transitions(struct nvmepower_device *device,
                             const struct nvmepower_settings *settings,
                             struct nvmepower_result **result);

/* Power in each state and profile, the energy of a sleep and wake, and the break-even idle time. */
int nvmepower_idle(struct nvmepower_device *device, const struct nvmepower_settings *settings,
                   struct nvmepower_result **result);

/* Sleep and wake cycles that look for hangs, link errors and changed data. */
int nvmepower_stress(struct nvmepower_device *device, const struct nvmepower_settings *settings,
                     struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
