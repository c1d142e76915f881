/* The meter that the machine itself has. */
#include <string.h>

#include "meter/live/source.h"

enum {
    BATCH_SAMPLES = 256,
};

static int open_built_in(struct nvmepower_context *context, struct live_meter *meter)
{
    struct os *os = meter->setup.os;
    int *handle = meter->state;

    *handle = os->ops->open_meter && meter->setup.controller >= 0
                  ? os->ops->open_meter(os, (unsigned)meter->setup.controller)
                  : -ENODEV;
    if (*handle < 0)
        return live_refuse(context, meter, *handle,
                           "only a simulated drive, such as sim:p31, has one; `nvmepower meter "
                           "list` shows the others");
    meter->layout.interval_means = true;
    return 0;
}

static int read_built_in(struct live_meter *meter)
{
    struct os *os = meter->setup.os;
    const int *handle = meter->state;
    struct os_power_sample taken[BATCH_SAMPLES];
    double time_s[BATCH_SAMPLES], power_w[BATCH_SAMPLES], clkreq[BATCH_SAMPLES];
    struct meter_samples samples = {.time_s = time_s, .power_w = power_w, .clkreq = clkreq};
    int count;

    while ((count = os->ops->read_meter(os, *handle, taken, BATCH_SAMPLES)) > 0) {
        samples.count = (size_t)count;
        for (size_t i = 0; i < samples.count; i++) {
            time_s[i] = ns_to_s(taken[i].time_ns);
            power_w[i] = taken[i].power_w;
            clkreq[i] = taken[i].clkreq_high;
        }
        live_deliver(meter, &samples);
    }
    return count < 0 ? live_fail(meter, count, "%s", strerror(-count)) : 0;
}

static void close_built_in(struct live_meter *meter)
{
    os_release(meter->setup.os, meter->state);
}

const struct live_source built_in_source = {
    .kind = BUILT_IN_METER,
    .syntax = BUILT_IN_METER,
    .summary = "the simulated meter of a simulated drive",
    .keys = "",
    .uses_handles = true,
    .state_bytes = sizeof(int),
    .open = open_built_in,
    .read = read_built_in,
    .close = close_built_in,
};
