#include "device/power_state.h"

#include "device/features.h"
#include "device/kernel_apst.h"
#include "nvme/quirks.h"

enum {
    FEATURE_MASK = 0xff,
    WAKE_ATTEMPTS = 3,
};

static bool is_operational(const struct nvmepower_device *device, uint32_t value)
{
    return device->identity.states[value & POWER_STATE_MASK].operational;
}

static int read_awake_state(struct nvmepower_device *device, struct reader *reader, uint32_t *value)
{
    struct os_read read;
    int error = feature_get(device, FEATURE_POWER_STATE, 0, value);

    for (int i = 0; reader && i < WAKE_ATTEMPTS && !error && !is_operational(device, *value); i++) {
        error = reader_read(reader, 0, &read);
        if (!error)
            error = feature_get(device, FEATURE_POWER_STATE, 0, value);
    }
    return error;
}

int power_state_save(struct nvmepower_device *device, struct reader *reader, uint32_t *value)
{
    int error = read_awake_state(device, reader, value);

    if (error && error != -ENOTSUP)
        return error;
    if (error || !is_operational(device, *value)) {
        context_notice(device->context,
                       "%s: the drive does not show its operational power state, so PS0, the "
                       "default, is taken as the one to restore",
                       device->name);
        *value = 0;
    }
    *value &= FEATURE_MASK;
    return journal_record(&device->journal, POWER_STATE_KIND, "power state",
                          json_pack("{si}", "value", (int)*value));
}

int power_state_set(struct nvmepower_device *device, uint32_t value, int *reported)
{
    unsigned ps = value & POWER_STATE_MASK;
    uint32_t found;

    *reported = UNKNOWN;

    int error = feature_set(device, FEATURE_POWER_STATE, value);
    if (error)
        return error;
    error = feature_get(device, FEATURE_POWER_STATE, 0, &found);
    if (error)
        return error == -ENOTSUP ? 0 : error;

    *reported = (int)(found & POWER_STATE_MASK);
    /* APST may already have taken the drive on to a sleep state. */
    if (is_operational(device, value) && is_operational(device, found) && *reported != (int)ps)
        return context_fail(device->context, -ENOTSUP,
                            "%s: reports PS%d after it accepted PS%u; its firmware does not hold "
                            "that state",
                            device->name, *reported, ps);
    return 0;
}

int power_state_undo(struct nvmepower_device *device, const json_t *entry)
{
    uint32_t value = json_integer_value(json_object_get(entry, "value")) & FEATURE_MASK;
    uint32_t found;
    int reported;
    int error = power_state_set(device, value, &reported);

    if (error != -ENOTSUP || reported != UNKNOWN)
        return error;

    /* A drive that refuses the command now refused the changes too, and is where it was. */
    error = feature_get(device, FEATURE_POWER_STATE, 0, &found);
    if (error == -ENOTSUP || (!error && (found & FEATURE_MASK) == value))
        return 0;
    return error ? error : power_state_set(device, value, &reported);
}

bool device_is_mounted(struct nvmepower_device *device)
{
    for (size_t i = 0; i < device->controller.namespace_count; i++) {
        const struct name_space *space = &device->controller.namespaces[i];

        if (space->size_bytes && device->os->ops->is_claimed(device->os, space->path) != 0)
            return true;
    }
    return false;
}

int power_state_note_table(struct nvmepower_device *device)
{
    struct kernel_apst kernel;
    struct apst_table table;

    if (device->identity.apst_supported != 1)
        return 0;

    int error = kernel_apst_read(device, &kernel);
    if (!error)
        error = feature_get_apst(device, &table);
    device->table_shuns_deepest =
        !error && apst_table_shuns_deepest(&device->identity, &kernel.policy, &table);
    return error == -ENOTSUP ? 0 : error;
}

const char *power_state_hazard(const struct nvmepower_device *device, unsigned ps, bool mounted)
{
    const struct power_state *state = &device->identity.states[ps];

    if (state->operational)
        return NULL;
    if (device->quirks & QUIRK_NO_APST)
        return "the kernel keeps this drive out of every sleep state (quirk no_apst), since it "
               "can drop off the bus";
    if (device->quirks & QUIRK_NO_DEEPEST_PS && ps + 1 == device->identity.state_count)
        return "the kernel avoids this state on this drive (quirk no_deepest_ps), since it can "
               "drop off the bus";
    if (device->quirks & QUIRK_LOCAL(QUIRK_NO_APST))
        return "a quirk file rules out every sleep state of this drive (quirk no_apst)";
    if (device->quirks & QUIRK_LOCAL(QUIRK_NO_DEEPEST_PS) && ps + 1 == device->identity.state_count)
        return "a quirk file rules out this state of this drive (quirk no_deepest_ps)";
    if (device->kernel_shuns_apst)
        return "the drive has APST, but the kernel gives it no PM QoS file, as for a drive that "
               "drops off the bus when it sleeps (quirk no_apst)";
    /* A user may have set the same table, so this holds back only a mounted drive. */
    if (mounted && device->table_shuns_deepest && ps + 1 == device->identity.state_count)
        return "the drive is mounted, and its APST table leaves out this state just as the kernel "
               "does for a drive that hangs there (quirk no_deepest_ps)";
    if (mounted && round_trip_us(state) > apst_linux_default.values[APST_SECONDARY_TOLERANCE_US])
        return "the drive is mounted, and Linux's default policy never allows a state whose entry "
               "and exit take over 100 ms";
    if (mounted && state->exit_latency_us > device->boot_max_latency_us)
        return "the drive is mounted, and this machine's nvme_core.default_ps_max_latency_us keeps "
               "it out of this state, as is usual for a drive that hangs there";
    return NULL;
}

int power_state_require_safe(struct nvmepower_device *device, unsigned ps, unsigned flags)
{
    const char *hazard = power_state_hazard(device, ps, device_is_mounted(device));

    if (!hazard || flags & NVMEPOWER_FORCE)
        return 0;
    return context_fail(device->context, -EPERM, "%s: PS%u: %s; add --force to use it anyway",
                        device->name, ps, hazard);
}
