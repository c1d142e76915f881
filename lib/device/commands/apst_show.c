#include <nvmepower/apst.h>

#include "device/apst_control.h"
#include "device/features.h"

int nvmepower_apst_show(struct nvmepower_device *device, struct nvmepower_result **result)
{
    struct nvmepower_result draft = device_begin_result(device, "apst show");
    bool supported = device->identity.apst_supported > 0;
    struct apst_table table = {0};
    struct kernel_apst kernel;
    int error = 0;

    if (!device->os)
        error = context_fail(device->context, -ENODATA,
                             "%s: this dump holds no APST table; `nvmepower apst plan` gives the "
                             "one that Linux would build",
                             device->name);
    if (!error)
        error = kernel_apst_read(device, &kernel);
    if (!error && supported)
        error = feature_get_apst(device, &table);
    if (!error) {
        struct apst_plan plan = apst_plan(&device->identity, kernel.quirks, &kernel.policy);

        result_add(&draft, json_pack("{sb sb so so sb}", "supported", supported, "enabled",
                                     table.enabled, "entries", apst_entries_describe(&table),
                                     "policy", apst_policy_describe(&kernel.policy),
                                     "matches_kernel_plan", apst_table_equal(&table, &plan.table)));
    }
    return result_finish(device->context, &draft, error, result);
}
