/* A live drive's PCIe link, as measurements need it. Reading it wakes the link. */
#pragma once

#include "device/device.h"
#include "pcie/function.h"

/* All zeros: the drive has no PCIe link. */
struct link_status {
    bool present;
    unsigned supported; /* pcie_state bits that both ends have */
    unsigned enabled;   /* those that the registers allow the link to enter */
    uint64_t exit_ns;   /* advertised, from the deepest enabled state, along the whole path */
    unsigned generation;
    unsigned width;
};

/* Totals over both ends, from the kernel's AER statistics. */
struct link_errors {
    bool known;
    uint64_t correctable;
    uint64_t uncorrectable;
};

int link_read(struct nvmepower_device *device, struct link_status *status);

/* null without a link; else `generation`, `width`, `enabled[]`, `exit_latency_us`, `summary`. */
json_t *link_status_describe(const struct link_status *status);

/*
 * Between changes_begin() and its end: switches the states in `mask` to `wanted`, through sysfs or
 * the machine's policy, under the journals, and reads the registers back. -ENOTSUP, with the
 * reason, where the platform cannot or will not. It may be called again and again.
 */
int link_set_states(struct nvmepower_device *device, unsigned mask, unsigned wanted);

/* Until the changes end, keeps other runs from changing the machine's ASPM policy. */
int link_share_policy(struct nvmepower_device *device);

/* Does not touch the drive or its config space. */
int link_read_errors(struct nvmepower_device *device, struct link_errors *errors);
