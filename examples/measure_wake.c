/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Measures what waking from each sleep state costs.
 *
 *   cc measure_wake.c -o measure_wake $(pkg-config --cflags --libs libnvmepower)
 *   ./measure_wake sim:p31
 */
#include <math.h>
#include <signal.h>
#include <stdio.h>

#include <nvmepower/nvmepower.h>

static struct nvmepower_context *context;

static void cancel(int signal_number)
{
    (void)signal_number;
    nvmepower_context_cancel(context);
}

static void handle_signals(void (*handler)(int))
{
    const struct sigaction action = {.sa_handler = handler};

    sigaction(SIGHUP, &action, NULL);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static void print_states(const struct nvmepower_value *document)
{
    if (nvmepower_value_is_true(document, "simulated"))
        puts("simulated drive");
    for (size_t i = 0; i < nvmepower_value_count(document, "states"); i++) {
        const struct nvmepower_value *state = nvmepower_value_at(document, "states", i);
        const char *verdict = nvmepower_value_text(state, "verdict");
        double median_us = nvmepower_value_number(state, "wake_us.median");

        /* An operational or skipped state has no wake cost. */
        if (verdict && !isnan(median_us))
            printf("PS%.0f wakes in %.0f us: %s\n", nvmepower_value_number(state, "ps"), median_us,
                   verdict);
    }
}

int main(int argc, char **argv)
{
    struct nvmepower_device *device = NULL;
    struct nvmepower_result *result = NULL;
    int status = 2;

    if (argc != 2) {
        fputs("usage: measure_wake /dev/nvme0 | sim:NAME\n", stderr);
        return status;
    }
    context = nvmepower_context_new();
    if (!context)
        return status;

    /* A cancelled measurement puts the drive's settings back; a killed one cannot. */
    handle_signals(cancel);
    if (nvmepower_device_open(context, argv[1], &device) < 0 ||
        nvmepower_wake_latency(device, NULL, &result) < 0) {
        fprintf(stderr, "%s\n", nvmepower_context_error(context));
    } else {
        print_states(nvmepower_result_root(result));
        status = (int)nvmepower_result_outcome(result);
    }
    handle_signals(SIG_DFL);

    nvmepower_result_free(result);
    nvmepower_device_close(device);
    nvmepower_context_free(context);
    return status;
}
