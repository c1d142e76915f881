/* Joins a meter's log with a saved run. */
#pragma once

#include <nvmepower/energy_run.h>

/* As nvmepower_energy_of_run(), for the phases and steps alone. */
int energy_join_run(struct nvmepower_context *context, const char *log_path,
                    const struct nvmepower_log_options *options, const struct nvmepower_result *run,
                    double offset_s, struct nvmepower_result **result);
