#include "meter/live.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BATCH_SAMPLES = 256,
};

struct live_meter {
    struct live_meter_setup setup;
    struct meter_layout layout;
    int handle;
};

int live_meter_start(struct nvmepower_context *context, const struct live_meter_setup *setup,
                     struct live_meter **meter)
{
    struct os *os = setup->os;

    if (strcmp(setup->spec, BUILT_IN_METER) != 0)
        return context_fail(context, -EINVAL, "meter %s: no such kind", setup->spec);

    int handle = os->ops->open_meter && setup->controller >= 0
                     ? os->ops->open_meter(os, (unsigned)setup->controller)
                     : -ENODEV;
    if (handle < 0)
        return context_fail(context, handle,
                            "meter sim: only a simulated drive has one; name another meter");

    struct live_meter *made = calloc(1, sizeof(*made));
    if (!made) {
        os_release(os, &handle);
        return context_out_of_memory(context);
    }
    made->setup = *setup;
    made->handle = handle;
    made->layout = (struct meter_layout){.format = BUILT_IN_METER,
                                         .has_own_total = true,
                                         .interval_means = true,
                                         .simulated = os->simulated,
                                         .start_unix_s = NAN};
    *meter = made;
    return 0;
}

const struct meter_layout *live_meter_layout(const struct live_meter *meter)
{
    return &meter->layout;
}

bool live_meter_shares_clock(const struct live_meter *meter)
{
    (void)meter;
    return true;
}

void live_meter_poll(struct live_meter *meter)
{
    struct os *os = meter->setup.os;
    struct os_power_sample taken[BATCH_SAMPLES];
    double time_s[BATCH_SAMPLES];
    double power_w[BATCH_SAMPLES];
    double clkreq[BATCH_SAMPLES];
    struct meter_samples samples = {
        .layout = &meter->layout, .time_s = time_s, .power_w = power_w, .clkreq = clkreq};
    int count;

    while ((count = os->ops->read_meter(os, meter->handle, taken, BATCH_SAMPLES)) > 0) {
        samples.count = (size_t)count;
        for (size_t i = 0; i < samples.count; i++) {
            time_s[i] = ns_to_s(taken[i].time_ns);
            power_w[i] = taken[i].power_w;
            clkreq[i] = taken[i].clkreq_high;
        }
        if (meter->setup.sink(meter->setup.sink_data, &samples))
            return;
    }
}

void live_meter_stop(struct live_meter *meter)
{
    if (!meter)
        return;
    live_meter_poll(meter);
    os_release(meter->setup.os, &meter->handle);
    free(meter);
}
