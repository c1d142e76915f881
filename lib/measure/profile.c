#include "measure/profile.h"

#include <string.h>

#include "device/apst_control.h"
#include "device/power_state.h"

struct profile {
    const char *name;
    bool apst;
    unsigned required; /* link states that must be on */
    unsigned welcome;  /* switched on too, where the link has them */
    unsigned excluded;
};

static const struct profile profiles[] = {
    [NVMEPOWER_PROFILE_CURRENT] = {"current", false, 0, 0, 0},
    [NVMEPOWER_PROFILE_ACTIVE] = {"active", false, 0, 0, PCIE_L0S | PCIE_L1 | PCIE_SUBSTATES},
    [NVMEPOWER_PROFILE_DESKTOP] = {"desktop", true, PCIE_L1, 0, PCIE_SUBSTATES},
    [NVMEPOWER_PROFILE_LAPTOP] = {"laptop", true, PCIE_L1 | PCIE_L1_2, PCIE_ALL_STATES, 0},
    [NVMEPOWER_PROFILE_ALL] = {"all", false, 0, 0, 0},
};

const char *profile_name(enum nvmepower_profile profile)
{
    return profiles[profile].name;
}

static int unreachable_because(struct run *run, const char *reason)
{
    return context_fail(run->context, -ENOTSUP, "%s: %s", run->device->name, reason);
}

/* The table as found or, where APST was off, the one that Linux's defaults give. */
static int choose_table(struct run *run, const struct profile *profile)
{
    const struct nvmepower_device *device = run->device;
    struct apst_table *table = &run->profile_table;

    *table = profile->apst ? run->table_as_found : (struct apst_table){0};
    if (!profile->apst || (table->enabled && !apst_table_is_empty(table)))
        return 0;

    *table = apst_plan(&device->identity, device->quirks, &apst_linux_default).table;
    if (!table->enabled || apst_table_is_empty(table))
        return unreachable_because(run, "it needs APST, and Linux would give this drive no table");
    for (unsigned ps = 0; ps < device->identity.state_count; ps++) {
        const char *hazard =
            table->from[ps].idle_ms ? run_state_hazard(run, table->from[ps].to) : NULL;

        if (hazard)
            return unreachable_because(run, hazard);
    }
    return 0;
}

static int set_link(struct run *run, const struct profile *profile)
{
    /* With no link there is no ASPM, which is all that the active profile asks. */
    if (!run->link.present && profile->required)
        return unreachable_because(run, "it needs ASPM, and the drive has no PCIe link");
    if (!run->link.present)
        return 0;
    if (profile->required & ~run->link.supported)
        return unreachable_because(run, run->link.supported & PCIE_L1
                                            ? "it needs ASPM L1.2, which the link does not support"
                                            : "it needs ASPM L1, which the link does not support");

    unsigned wanted = profile->required | (profile->welcome & run->link.supported);
    int error = link_set_states(run->device, wanted | profile->excluded, wanted);
    /* The lesser states may be vetoed without changing what the profile stands for. */
    if (error == -ENOTSUP && wanted != profile->required)
        error =
            link_set_states(run->device, profile->required | profile->excluded, profile->required);
    return error ? error : link_read(run->device, &run->link);
}

static int enter(struct run *run, enum nvmepower_profile profile)
{
    run->profile = profile;
    run->profile_table = run->table_as_found;
    if (profile == NVMEPOWER_PROFILE_CURRENT)
        return 0;

    int error = choose_table(run, &profiles[profile]);
    return error ? error : set_link(run, &profiles[profile]);
}

static json_t *describe(const struct run *run, const char *reason)
{
    return json_pack("{ss sb so so so so}", "name", profile_name(run->profile), "reached", !*reason,
                     "reason", value_text(reason), "apst_enabled",
                     value_flag(*reason ? UNKNOWN : run->profile_table.enabled), "apst_entries",
                     *reason ? json_null() : apst_entries_describe(&run->profile_table), "link",
                     *reason ? json_null() : link_status_describe(&run->link));
}

int run_each_profile(struct run *run, profile_fn *measure, void *data)
{
    bool all = run->settings.profile == NVMEPOWER_PROFILE_ALL;
    enum nvmepower_profile first = all ? NVMEPOWER_PROFILE_ACTIVE : run->settings.profile;
    enum nvmepower_profile last = all ? NVMEPOWER_PROFILE_LAPTOP : run->settings.profile;
    json_t *described = json_array();
    char reason[MESSAGE_SIZE] = "";
    unsigned reached = 0;
    int error = 0;

    for (enum nvmepower_profile profile = first; profile <= last && !error; profile++) {
        error = enter(run, profile);
        if (error && error != -ENOTSUP)
            break;
        format_text(reason, sizeof(reason), "%s", error ? run_error_reason(run) : "");
        value_push(&described, describe(run, reason));
        reached += !error;
        error = error ? 0 : measure(run, data);
    }
    result_add(&run->draft, json_pack("{so}", "profiles", described));
    if (error || reached)
        return error;
    return context_fail(run->context, -ENOTSUP,
                        "%s: the %s profile cannot be reached: %s; --profile current measures the "
                        "machine as it is",
                        run->device->name, profile_name(last), reason);
}
