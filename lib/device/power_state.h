/* Changing a drive's power state under its journal, and which states are unsafe to enter. */
#pragma once

#include "device/reader.h"

#define POWER_STATE_KIND "power-state"

/*
 * Finds the state that the drive wakes into, with its workload hint, and journals it. A drive that
 * is asleep does not show it, so it is woken through `reader` first, unless that is NULL.
 */
int power_state_save(struct nvmepower_device *device, struct reader *reader, uint32_t *value);

/*
 * Sets the state and reads it back into `reported`: UNKNOWN where the drive does not show it. An
 * operational state that does not hold is -ENOTSUP; a sleep state may be left at any moment.
 */
int power_state_set(struct nvmepower_device *device, uint32_t value, int *reported);

int power_state_undo(struct nvmepower_device *device, const json_t *entry);

/* Whether any namespace is mounted, swapped on or held. In doubt, it is. */
bool device_is_mounted(struct nvmepower_device *device);

/*
 * The running kernel may have a quirk that we do not know, and only the APST table shows that. Call
 * this before the table is changed, and before asking for a mounted drive's hazards.
 */
int power_state_note_table(struct nvmepower_device *device);

/* Why the state should be entered only under --force, or NULL. */
const char *power_state_hazard(const struct nvmepower_device *device, unsigned ps, bool mounted);

/* Fails for a hazardous state, unless `flags` has NVMEPOWER_FORCE. */
int power_state_require_safe(struct nvmepower_device *device, unsigned ps, unsigned flags);
