#include <stdlib.h>

#include "meter/record.h"

struct nvmepower_recording *nvmepower_recording_new(void)
{
    return calloc(1, sizeof(struct nvmepower_recording));
}

void nvmepower_recording_free(struct nvmepower_recording *recording)
{
    free(recording);
}

void nvmepower_recording_set_target(struct nvmepower_recording *recording, const char *target)
{
    recording->target = target;
}

void nvmepower_recording_set_time_ns(struct nvmepower_recording *recording, uint64_t time_ns)
{
    recording->time_ns = time_ns;
}

void nvmepower_recording_set_baseline_ns(struct nvmepower_recording *recording,
                                         uint64_t baseline_ns)
{
    recording->baseline_given = true;
    recording->baseline_ns = baseline_ns;
}

void nvmepower_recording_set_log(struct nvmepower_recording *recording, const char *path,
                                 unsigned flags)
{
    recording->log_path = path;
    recording->overwrite_log = flags & NVMEPOWER_SAVE_OVERWRITE;
}

void nvmepower_recording_set_command(struct nvmepower_recording *recording,
                                     const char *const *arguments, int output_fd)
{
    recording->command = arguments && arguments[0] ? arguments : NULL;
    recording->output_fd = output_fd;
}
