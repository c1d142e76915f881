/* Joins a meter's log with a saved run, and renews what was derived from its steps. */
#include "measure/energy_run.h"
#include "plan/summary.h"
#include "plan/summary_rows.h"
#include "result/result.h"

/* Power and energy at the top are the whole log's, but efficiency can only be the step's. */
static void renew_headline(json_t *document)
{
    static const char *const keys[] = {"j_per_gb", "mb_per_s_per_w", "kiops_per_w"};
    const json_t *steps = field(document, "steps");
    const json_t *last = json_array_get(steps, json_array_size(steps) - 1);

    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (json_object_get(document, keys[i]))
            json_object_set_new(document, keys[i], value_real(field_number(last, keys[i])));
}

int nvmepower_energy_of_run(struct nvmepower_context *context, const char *log_path,
                            const struct nvmepower_log_options *options,
                            const struct nvmepower_result *run, double offset_s,
                            struct nvmepower_result **result)
{
    int error = energy_join_run(context, log_path, options, run, offset_s, result);

    if (error)
        return error;
    renew_headline((*result)->root);
    if (field_is((*result)->root, "run_command", "suite"))
        summary_update((*result)->root);
    return 0;
}
