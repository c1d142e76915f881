/* One step of a sign-off, as a call of its measurement. */
#include <inttypes.h>
#include <unistd.h>

#include "advise/audit.h"
#include "device/commands/link_show.h"
#include "plan/sign_off_folder.h"
#include "plan/suite_options.h"

enum {
    DEFAULT_TIME_MS = 5000,
};

typedef int measurement_fn(struct nvmepower_device *device,
                           const struct nvmepower_settings *settings,
                           struct nvmepower_result **result);

uint64_t sign_off_time_ms(const struct sign_off *run)
{
    return run->options->time_ms ? run->options->time_ms : DEFAULT_TIME_MS;
}

static struct nvmepower_settings settings_for(const struct sign_off *run, size_t index)
{
    const struct sign_off_step *step = &run->plan[index];
    struct nvmepower_settings settings = run->settings;

    /* Each step has its own, so that no two have the same marks. */
    settings.seed = (settings.seed + index) & NVMEPOWER_MAX_SEED;
    settings.profile = step->profile;
    if (!step->writes)
        *settings.destroy_data = '\0';
    /* A meter's traffic has no place in a latency trial. */
    if (step->kind < STEP_IDLE) {
        format_text(settings.meter, sizeof(settings.meter), "none");
        settings.mark_slot_ms = 0;
    }
    return settings;
}

/* `states` without its link speeds, which retrain the link, and with the sign-off's own time. */
static json_t *shorten_states(const struct sign_off *run)
{
    char time[32];

    format_text(time, sizeof(time), "%" PRIu64 "ms", sign_off_time_ms(run));
    return json_pack("{s[{ss ss ss s[{ss ss sb}] s[{ss ss}]}]}", "parts", "name", "power-states",
                     "title", "Operational power states", "analysis", "states", "prepare",
                     "pattern", "write", "bytes", "span", "optional", true, "steps", "ps", "each",
                     "time", time);
}

static int call_suite(struct sign_off *run, size_t index, bool dry_run,
                      struct nvmepower_result **result)
{
    const struct sign_off_step *step = &run->plan[index];
    struct nvmepower_settings settings = settings_for(run, index);
    struct nvmepower_suite_options options = {.dry_run = dry_run};
    char path[SIGN_OFF_PATH_SIZE];

    if (step->kind == STEP_SUITE)
        options.scale = run->options->scale;
    else if (!(options.definition = shorten_states(run)))
        return context_out_of_memory(run->context);
    /* These take hours, so they go on from where they were stopped. */
    if (step->kind == STEP_SUITE && run->folder && !dry_run) {
        sign_off_step_path(run, step->name, RAW_SUFFIX, path);
        nvmepower_suite_options_set_progress_path(&options, path, access(path, F_OK) == 0);
    }

    int error = nvmepower_suite(run->device, step->name, &settings, &options, result);
    json_decref(options.definition);
    return error;
}

int sign_off_preview(struct sign_off *run, size_t index, struct nvmepower_result **result)
{
    return call_suite(run, index, true, result);
}

static int call_bench(struct sign_off *run, size_t index, struct nvmepower_result **result)
{
    const struct sign_off_step *step = &run->plan[index];
    struct nvmepower_settings settings = settings_for(run, index);
    struct nvmepower_workload *workload = nvmepower_workload_new();
    int error;

    if (!workload)
        return context_out_of_memory(run->context);
    if (nvmepower_workload_set_pattern(workload, step->pattern) ||
        nvmepower_workload_set_block_bytes(workload, step->block_bytes) ||
        nvmepower_workload_set_queue_depth(workload, step->queue_depth) ||
        nvmepower_workload_set_span_bytes(workload, run->span_bytes) ||
        nvmepower_workload_set_time_ms(workload, sign_off_time_ms(run)) ||
        (step->writes && nvmepower_workload_set_total_bytes(workload, run->span_bytes)))
        error = context_fail(run->context, -ENOTSUP,
                             "bench cannot run that block size or queue depth; correct the limit");
    else
        error = nvmepower_bench(run->device, &settings, workload, result);
    nvmepower_workload_free(workload);
    return error;
}

static int call_measurement(struct sign_off *run, size_t index, measurement_fn *measure,
                            struct nvmepower_result **result)
{
    struct nvmepower_settings settings = settings_for(run, index);
    int error = measure(run->device, &settings, result);

    if (error != -ENOTSUP || !run->plan[index].or_current)
        return error;

    /* Only the cause: the remedy that follows it is the one taken here. */
    char reason[MESSAGE_SIZE];
    format_text(reason, sizeof(reason), "%s", sign_off_reason(run));
    char *remedy = strstr(reason, "; --profile current");
    if (!remedy)
        return error;
    *remedy = '\0';
    append_text(reason, sizeof(reason), "; so the machine was measured as it is");
    json_object_set_new(json_array_get(sign_off_steps(run), index), "reason", value_text(reason));
    nvmepower_result_free(*result);
    settings.profile = NVMEPOWER_PROFILE_CURRENT;
    return measure(run->device, &settings, result);
}

static int show_link(struct nvmepower_device *device, struct nvmepower_result **result)
{
    char path[OS_PATH_SIZE];

    format_text(path, sizeof(path), "/dev/%s", device->controller.name);
    return link_show_on(device->context, device->os, path, result);
}

int sign_off_measure(struct sign_off *run, size_t index, struct nvmepower_result **result)
{
    static measurement_fn *const measurements[] = {
        [STEP_WAKE] = nvmepower_wake_latency,   [STEP_SWEEP] = nvmepower_sweep,
        [STEP_ENTRY] = nvmepower_entry_latency, [STEP_TRANSITIONS] = nvmepower_ps_transitions,
        [STEP_IDLE] = nvmepower_idle,
    };

    *result = NULL;
    switch (run->plan[index].kind) {
    case STEP_AUDIT:
        return audit_device(run->device, result);
    case STEP_INFO:
        return nvmepower_info(run->device, result);
    case STEP_LINK:
        return show_link(run->device, result);
    case STEP_BENCH:
        return call_bench(run, index, result);
    case STEP_STATES:
    case STEP_SUITE:
        return call_suite(run, index, false, result);
    default:
        return call_measurement(run, index, measurements[run->plan[index].kind], result);
    }
}

const char *sign_off_reason(const struct sign_off *run)
{
    const char *message = nvmepower_context_error(run->context);
    size_t length = strlen(run->device->name);

    if (starts_with(message, run->device->name) && starts_with(message + length, ": "))
        return message + length + strlen(": ");
    return message;
}
