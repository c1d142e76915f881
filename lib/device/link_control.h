/* Switching a link's states through the kernel, and putting them back. */
#pragma once

#include "device/link_files.h"

#define LINK_STATES_KIND "link-states"

/* -ENOTSUP without a link. */
int link_require(struct nvmepower_device *device, const struct link_status *status);

/* The pcie_state bits under a key of a journal's entry. */
unsigned link_entry_states(const json_t *entry, const char *key);

/* The states that should be on afterwards. -ENOTSUP if the link lacks one. */
int link_choose_states(struct nvmepower_device *device, const struct link_status *status,
                       unsigned mask, unsigned wanted, unsigned *target);

/* -ENOTSUP unless the registers show `target`. `advice` ends the message. */
int link_check_states(struct nvmepower_device *device, unsigned target, const char *advice);

/* As link_set_states(), but it also lifts other people's vetoes, as the user has asked for it. */
int link_insist_on_states(struct nvmepower_device *device, unsigned mask, unsigned wanted);

/* After the policy has been put back. */
int link_states_undo(struct nvmepower_device *device, const json_t *entry);
