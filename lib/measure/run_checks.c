/* Whether the controller is still as the run left it. */
#include <string.h>

#include "device/features.h"
#include "measure/run.h"

int run_check_controller(struct run *run, bool *disturbed)
{
    struct nvmepower_device *device = run->device;
    char state[32] = "live";
    enum upset upset;
    int error = activity_upset(&run->activity, &upset);

    if (error)
        return error;
    if (upset == UPSET_SUSPEND) {
        /* The controller comes back in the background, and the kernel programs its own table. */
        os_pause(run->os, 3 * NS_PER_S);
        run->table_known = false;
        *disturbed = true;
        error = feature_set(device, FEATURE_POWER_STATE, run->awake_value);
        return error && error != -ENOTSUP ? error : activity_upset(&run->activity, &upset);
    }
    if (*disturbed)
        controller_state(run->os, &device->controller, state, sizeof(state));
    if (upset == UPSET_RESET || strcmp(state, "live") != 0)
        return context_fail(run->context, -ECONNRESET,
                            "%s: the controller was reset or lost (its state is now %s); see "
                            "`dmesg` for the cause",
                            device->name, state);
    return 0;
}

int run_check_table(struct run *run)
{
    struct apst_table found;

    if (!run->device->identity.apst_supported || !run->table_known ||
        feature_get_apst(run->device, &found) != 0 || apst_table_equal(&found, &run->table))
        return 0;
    return context_fail(run->context, -ECONNRESET,
                        "%s: the APST table changed, so the controller was reset or another "
                        "program changed it; see `dmesg` for the cause",
                        run->device->name);
}
