/* Get Features and Set Features. */
#include <string.h>

#include "sim/bytes.h"
#include "sim/drive.h"

enum {
    SELECT_CURRENT = 0,
    SELECT_CAPABILITIES = 3,
    CAPABILITY_CHANGEABLE = 1 << 2,
    MAX_QUEUE_INDEX = 15,
    ALL_SENSORS = 15,
};

struct sim_features sim_default_features(const struct sim_model *model)
{
    struct sim_features features = {
        .thresholds_k = {{(uint32_t)model->identity.warning_temperature_k, 0}},
        .write_cache = model->identity.write_cache,
        .queues = MAX_QUEUE_INDEX << 16 | MAX_QUEUE_INDEX,
        .thermal = (uint32_t)(model->drive.tmt1_k << 16 | model->drive.tmt2_k),
    };

    for (unsigned sensor = 1; sensor <= SIM_MAX_SENSORS; sensor++)
        features.thresholds_k[sensor][0] = UINT16_MAX;
    return features;
}

static bool is_supported(const struct sim_identity_model *identity, unsigned feature)
{
    switch (feature) {
    case SIM_FEATURE_POWER:
    case SIM_FEATURE_THRESHOLD:
    case SIM_FEATURE_QUEUES:
        return true;
    case SIM_FEATURE_WRITE_CACHE:
        return identity->write_cache;
    case SIM_FEATURE_APST:
        return identity->apst;
    case SIM_FEATURE_HOST_MEMORY:
        return identity->host_memory_preferred_bytes > 0;
    case SIM_FEATURE_THERMAL:
        return identity->thermal_management;
    case SIM_FEATURE_PERMISSIVE:
        return identity->permissive_mode;
    default:
        return false;
    }
}

/* Sensor 0 is the composite. */
static bool has_sensor(const struct sim_model *model, unsigned sensor)
{
    return sensor == 0 || (sensor <= SIM_MAX_SENSORS && model->drive.sensors_k[sensor - 1]);
}

static bool selects_known_threshold(const struct sim_model *model, uint32_t cdw11)
{
    return has_sensor(model, cdw11 >> 16 & 0xf) && (cdw11 >> 20 & 3) <= 1;
}

static uint32_t feature_value(const struct sim_model *model, const struct sim_features *features,
                              const struct os_admin_command *command, uint8_t *page)
{
    switch (command->cdw10 & 0xff) {
    case SIM_FEATURE_POWER:
        return features->workload_hint << 5;
    case SIM_FEATURE_THRESHOLD:
        return features->thresholds_k[command->cdw11 >> 16 & 0xf][command->cdw11 >> 20 & 1];
    case SIM_FEATURE_WRITE_CACHE:
        return features->write_cache;
    case SIM_FEATURE_QUEUES:
        return features->queues;
    case SIM_FEATURE_APST:
        for (size_t ps = 0; ps < SIM_MAX_STATES; ps++)
            put_le(page + ps * SIM_APST_ENTRY_BYTES, 4, features->apst[ps]);
        return features->apst_enabled;
    case SIM_FEATURE_HOST_MEMORY:
        put_le(page, 4, model->identity.host_memory_preferred_bytes / SIM_PAGE_BYTES);
        return 1;
    case SIM_FEATURE_THERMAL:
        return features->thermal;
    default:
        return features->permissive;
    }
}

enum sim_status sim_get_feature(const struct sim_drive *drive, struct os_admin_command *command,
                                uint8_t page[SIM_PAGE_BYTES])
{
    unsigned feature = command->cdw10 & 0xff;
    unsigned select = command->cdw10 >> 8 & 7;

    if (!is_supported(&drive->model.identity, feature) || select > SELECT_CAPABILITIES ||
        sim_drive_refuses(drive, SIM_GET_FEATURE, feature) ||
        (feature == SIM_FEATURE_THRESHOLD &&
         !selects_known_threshold(&drive->model, command->cdw11)))
        return SIM_INVALID_FIELD;

    if (select == SELECT_CAPABILITIES) {
        command->result = feature == SIM_FEATURE_HOST_MEMORY ? 0 : CAPABILITY_CHANGEABLE;
    } else if (select == SELECT_CURRENT) {
        command->result = feature_value(&drive->model, &drive->features, command, page) |
                          (feature == SIM_FEATURE_POWER ? drive->ps : 0);
    } else {
        struct sim_features defaults = sim_default_features(&drive->model);

        command->result = feature_value(&drive->model, &defaults, command, page);
    }
    return SIM_SUCCESS;
}

static enum sim_status set_power(struct sim_drive *drive, uint64_t now_ns, uint32_t cdw11)
{
    unsigned ps = cdw11 & 0x1f;

    if (ps >= drive->model.state_count || sim_drive_refuses(drive, SIM_SET_STATE, ps))
        return SIM_INVALID_FIELD;
    drive->features.workload_hint = cdw11 >> 5 & 7;
    sim_drive_set_state(drive, now_ns, ps);
    return SIM_SUCCESS;
}

static enum sim_status set_apst(struct sim_drive *drive, uint64_t now_ns,
                                const struct os_admin_command *command, const uint8_t *page)
{
    uint32_t table[SIM_MAX_STATES];

    if (!command->data || command->data_bytes < SIM_APST_TABLE_BYTES)
        return SIM_INVALID_FIELD;
    for (size_t ps = 0; ps < SIM_MAX_STATES; ps++) {
        table[ps] = (uint32_t)get_le(page + ps * SIM_APST_ENTRY_BYTES, 4);

        unsigned target = table[ps] >> 3 & 0x1f;
        if (table[ps] >> 8 &&
            (target >= drive->model.state_count || drive->model.states[target].operational))
            return SIM_INVALID_FIELD;
    }
    memcpy(drive->features.apst, table, sizeof(table));
    drive->features.apst_enabled = command->cdw11 & 1;
    drive->idle_since_ns = MAX(drive->idle_since_ns, now_ns);
    return SIM_SUCCESS;
}

static enum sim_status set_threshold(struct sim_drive *drive, uint32_t cdw11)
{
    unsigned selected = cdw11 >> 16 & 0xf;

    if (!selects_known_threshold(&drive->model,
                                 selected == ALL_SENSORS ? cdw11 & ~0xf0000U : cdw11))
        return SIM_INVALID_FIELD;
    for (unsigned sensor = 0; sensor <= SIM_MAX_SENSORS; sensor++)
        if (sensor == selected || (selected == ALL_SENSORS && has_sensor(&drive->model, sensor)))
            drive->features.thresholds_k[sensor][cdw11 >> 20 & 1] = cdw11 & 0xffff;
    return SIM_SUCCESS;
}

static bool is_thermal_limit(const struct sim_identity_model *identity, uint32_t limit_k)
{
    return limit_k == 0 || (limit_k >= identity->thermal_management_min_k &&
                            limit_k <= identity->thermal_management_max_k);
}

static enum sim_status set_thermal(struct sim_drive *drive, uint32_t cdw11)
{
    uint32_t tmt1_k = cdw11 >> 16;
    uint32_t tmt2_k = cdw11 & 0xffff;

    if (!is_thermal_limit(&drive->model.identity, tmt1_k) ||
        !is_thermal_limit(&drive->model.identity, tmt2_k) || (tmt2_k && tmt1_k >= tmt2_k))
        return SIM_INVALID_FIELD;
    drive->features.thermal = cdw11;
    return SIM_SUCCESS;
}

static enum sim_status change_feature(struct sim_drive *drive, uint64_t now_ns,
                                      struct os_admin_command *command, const uint8_t *page)
{
    uint32_t cdw11 = command->cdw11;

    switch (command->cdw10 & 0xff) {
    case SIM_FEATURE_POWER:
        return set_power(drive, now_ns, cdw11);
    case SIM_FEATURE_THRESHOLD:
        return set_threshold(drive, cdw11);
    case SIM_FEATURE_WRITE_CACHE:
        drive->features.write_cache = cdw11 & 1;
        return SIM_SUCCESS;
    case SIM_FEATURE_QUEUES:
        command->result = drive->features.queues =
            MIN(cdw11 >> 16, MAX_QUEUE_INDEX) << 16 | MIN(cdw11 & 0xffff, MAX_QUEUE_INDEX);
        return SIM_SUCCESS;
    case SIM_FEATURE_APST:
        return set_apst(drive, now_ns, command, page);
    case SIM_FEATURE_THERMAL:
        return set_thermal(drive, cdw11);
    case SIM_FEATURE_PERMISSIVE:
        drive->features.permissive = cdw11 & 1;
        return SIM_SUCCESS;
    default:
        return SIM_NOT_CHANGEABLE;
    }
}

enum sim_status sim_set_feature(struct sim_drive *drive, uint64_t now_ns,
                                struct os_admin_command *command,
                                const uint8_t page[SIM_PAGE_BYTES])
{
    unsigned feature = command->cdw10 & 0xff;
    bool save = command->cdw10 >> 31;

    drive->counts.set_features++;
    drive->counts.saves += save;
    if (!is_supported(&drive->model.identity, feature) ||
        sim_drive_refuses(drive, SIM_SET_FEATURE, feature))
        return SIM_INVALID_FIELD;
    return save ? SIM_NOT_SAVEABLE : change_feature(drive, now_ns, command, page);
}
