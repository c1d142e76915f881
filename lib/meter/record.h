/* The energy of a stretch of time, or of an application. */
#pragma once

#include <nvmepower/meter.h>

#include "meter/live.h"

struct nvmepower_recording {
    const char *target;
    uint64_t time_ns;
    bool baseline_given;
    uint64_t baseline_ns;
    const char *log_path;
    bool overwrite_log;
    const char *const *command;
    int output_fd;
};

/* `controller` is as in live_meter_setup. */
int record_meter(struct nvmepower_context *context, struct os *os, int controller, const char *spec,
                 const struct nvmepower_recording *recording, struct nvmepower_result **result);
