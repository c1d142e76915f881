/* Joins a meter's log with a saved run, and renews a suite's summaries. */
#include "measure/energy_run.h"
#include "plan/summary.h"
#include "plan/summary_rows.h"
#include "result/result.h"

int nvmepower_energy_of_run(struct nvmepower_context *context, const char *log_path,
                            const struct nvmepower_log_options *options,
                            const struct nvmepower_result *run, double offset_s,
                            struct nvmepower_result **result)
{
    int error = energy_join_run(context, log_path, options, run, offset_s, result);

    if (!error && field_is((*result)->root, "run_command", "suite"))
        summary_update((*result)->root);
    return error;
}
