/* The states that a run must keep out of. */
#include "device/features.h"
#include "device/kernel_apst.h"
#include "device/power_state.h"
#include "measure/run.h"
#include "nvme/quirks.h"

/*
 * The running kernel may have a quirk that we do not know, and only its table shows that. A user
 * may have set the same table, so this holds back only a mounted drive.
 */
int run_note_shunned_state(struct run *run)
{
    const struct identity *identity = &run->device->identity;
    struct kernel_apst kernel;
    struct apst_table found;

    if (!run->mounted || identity->apst_supported != 1)
        return 0;

    int error = kernel_apst_read(run->device, &kernel);
    if (!error)
        error = feature_get_apst(run->device, &found);
    if (error)
        return error == -ENOTSUP ? 0 : error;

    struct apst_plan usual = apst_plan(identity, 0, &kernel.policy);
    struct apst_plan quirked = apst_plan(identity, QUIRK_NO_DEEPEST_PS, &kernel.policy);
    run->table_shuns_deepest =
        apst_table_equal(&found, &quirked.table) && !apst_table_equal(&found, &usual.table);
    return 0;
}

const char *run_state_hazard(const struct run *run, unsigned ps)
{
    if (run->settings.force)
        return NULL;

    const char *hazard = power_state_hazard(run->device, ps, run->mounted);
    if (!hazard && run->table_shuns_deepest && ps + 1 == run->device->identity.state_count)
        return "the drive is mounted, and its APST table leaves out this state just as the kernel "
               "does for a drive that hangs there (quirk no_deepest_ps)";
    return hazard;
}
