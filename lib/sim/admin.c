/* Admin commands: dispatch, timing and log pages. */
#include <string.h>

#include "sim/bytes.h"
#include "sim/drive.h"
#include "sim/scatter.h"

enum {
    LOG_ERRORS = 0x01,
    LOG_SMART = 0x02,
    LOG_FIRMWARE = 0x03,
};

bool sim_drive_refuses(const struct sim_drive *drive, enum sim_request request, unsigned number)
{
    const struct sim_refusals *refusals = &drive->model.drive.refuses;

    for (unsigned i = 0; i < refusals->count; i++)
        if (refusals->items[i].request == request && refusals->items[i].number == number)
            return true;
    return false;
}

static bool is_beyond(uint64_t temperature_k, const uint32_t thresholds_k[2])
{
    return (thresholds_k[0] && temperature_k >= thresholds_k[0]) ||
           temperature_k <= thresholds_k[1];
}

static void put_temperatures(const struct sim_drive *drive, uint8_t *page)
{
    const struct sim_drive_model *model = &drive->model.drive;
    bool warns = is_beyond(model->temperature_k, drive->features.thresholds_k[0]);

    put_le(page + 1, 2, model->temperature_k);
    put_le(page + 192, 4, model->warning_time_min);
    put_le(page + 196, 4, model->critical_time_min);
    for (size_t i = 0; i < SIM_MAX_SENSORS; i++) {
        put_le(page + 200 + 2 * i, 2, model->sensors_k[i]);
        warns |= model->sensors_k[i] &&
                 is_beyond(model->sensors_k[i], drive->features.thresholds_k[i + 1]);
    }
    for (size_t i = 0; i < COUNT_OF(model->thermal_transitions); i++) {
        put_le(page + 216 + 4 * i, 4, model->thermal_transitions[i]);
        put_le(page + 224 + 4 * i, 4, model->thermal_time_s[i]);
    }
    page[0] = warns ? 0x02 : 0; /* critical warning */
}

static void fill_smart_log(const struct sim_drive *drive, uint8_t *page)
{
    put_temperatures(drive, page);
    page[3] = 100; /* spare, percent */
    page[4] = 10;  /* spare threshold */
    put_le(page + 64, 8, drive->counts.reads);
    put_le(page + 80, 8, drive->counts.writes);
    put_le(page + 112, 8, 1); /* power cycles */
}

static enum sim_status get_log(const struct sim_drive *drive, unsigned log, uint8_t *page)
{
    if (sim_drive_refuses(drive, SIM_GET_LOG, log))
        return SIM_INVALID_LOG;
    switch (log) {
    case LOG_ERRORS:
        return SIM_SUCCESS;
    case LOG_SMART:
        fill_smart_log(drive, page);
        return SIM_SUCCESS;
    case LOG_FIRMWARE:
        page[0] = 1; /* the active slot */
        memcpy(page + 8, drive->model.identity.firmware, strlen(drive->model.identity.firmware));
        return SIM_SUCCESS;
    default:
        return SIM_INVALID_LOG;
    }
}

static enum sim_status execute(struct sim_drive *drive, uint64_t now_ns,
                               struct os_admin_command *command, uint8_t *page)
{
    unsigned number = command->cdw10 & 0xff;

    switch (command->opcode) {
    case SIM_OPCODE_GET_LOG:
        return get_log(drive, number, page);
    case SIM_OPCODE_IDENTIFY:
        if (sim_drive_refuses(drive, SIM_IDENTIFY, number))
            return SIM_INVALID_FIELD;
        return sim_identify(&drive->model, number, command->nsid, page);
    case SIM_OPCODE_SET_FEATURES:
        return sim_set_feature(drive, now_ns, command, page);
    case SIM_OPCODE_GET_FEATURES:
        return sim_get_feature(drive, command, page);
    default:
        return SIM_INVALID_OPCODE;
    }
}

static enum sim_status transfer_and_execute(struct sim_drive *drive, uint64_t now_ns,
                                            struct os_admin_command *command)
{
    size_t size = command->data ? MIN(command->data_bytes, SIM_PAGE_BYTES) : 0;
    bool to_drive = command->opcode & 1;
    uint8_t page[SIM_PAGE_BYTES];

    memset(page, 0, sizeof(page));
    if (size && to_drive)
        memcpy(page, command->data, size);

    enum sim_status status = execute(drive, now_ns, command, page);
    if (size && !to_drive && status == SIM_SUCCESS)
        memcpy(command->data, page, size);
    return status;
}

enum sim_status sim_drive_admin(struct sim_drive *drive, uint64_t now_ns,
                                struct os_admin_command *command, uint64_t *done_ns)
{
    const struct sim_drive_model *model = &drive->model.drive;

    command->result = 0;
    *done_ns = SIM_NEVER;
    if (drive->hung)
        return SIM_SUCCESS;
    drive->counts.admin++;
    sim_drive_advance(drive, now_ns);

    enum sim_status status = transfer_and_execute(drive, now_ns, command);
    if (drive->hung)
        return status;
    *done_ns = MAX(now_ns, drive->awake_at_ns) +
               sim_scatter_ns(&drive->random, model->admin_us, model->io_scatter);
    drive->admin_until_ns = MAX(drive->admin_until_ns, *done_ns);
    if (model->admin_restarts_idle_timer)
        drive->idle_since_ns = MAX(drive->idle_since_ns, *done_ns);
    return status;
}
