/* The commands of an I/O queue. */
#include <string.h>

#include "sim/bytes.h"
#include "target.h"

enum {
    WRITE_FAULT = 0x280,
    UNRECOVERED_READ_ERROR = 0x281,
    DEALLOCATE = 1 << 2,
    RANGE_BYTES = 16,
};

static bool is_blank(const uint8_t *data, size_t size)
{
    return data[0] == 0 && memcmp(data, data + 1, size - 1) == 0;
}

static unsigned find_range(const struct target *target, const struct request *request,
                           uint64_t first_block, uint64_t block_count, struct sim_range *range)
{
    const struct sim_drive_model *drive = &target->drive.model.drive;
    uint64_t capacity = drive->namespace_bytes / drive->block_bytes;
    uint32_t nsid = command_dword(request->command, 1);

    if (!sim_has_namespace(&target->drive.model, nsid))
        return SIM_INVALID_NAMESPACE;
    if (first_block > capacity || block_count > capacity - first_block)
        return SIM_OUT_OF_RANGE;
    *range = (struct sim_range){nsid - (uint32_t)drive->first_nsid,
                                first_block * drive->block_bytes, block_count * drive->block_bytes};
    return SIM_SUCCESS;
}

/* Returns the command's status. */
static unsigned submit(struct target *target, const struct queue *queue, struct request *request,
                       struct sim_command command)
{
    command.stream = queue->id % OS_MAX_QUEUES;

    uint64_t done_ns = sim_drive_submit(&target->drive, request->arrival_ns, &command);
    request->done_ns = MAX(request->done_ns, done_ns);
    if (command.bad_block)
        return command.type == OS_IO_READ ? UNRECOVERED_READ_ERROR : WRITE_FAULT;
    return done_ns == SIM_NEVER || command.failed ? SIM_INTERNAL_ERROR : SIM_SUCCESS;
}

static unsigned transfer(struct target *target, const struct queue *queue, struct request *request)
{
    const uint8_t *bytes = request->command;
    bool writes = bytes[0] == OPCODE_WRITE;
    struct sim_command command = {.type = writes ? OS_IO_WRITE : OS_IO_READ};
    unsigned status = find_range(target, request, get_le(bytes + 40, 8),
                                 (command_dword(bytes, 12) & 0xffff) + 1, &command.range);

    if (status)
        return status;
    if (command.range.length_bytes != (writes ? request->data_in_bytes : target_reply_bytes(bytes)))
        return SIM_INVALID_FIELD;
    if (!writes && storage_read(&target->storage, command.range, request->data_out))
        return SIM_INTERNAL_ERROR;
    command.blank = !writes && is_blank(request->data_out, command.range.length_bytes);
    status = submit(target, queue, request, command);
    if (!status && writes && storage_write(&target->storage, command.range, request->data_in))
        return SIM_INTERNAL_ERROR;
    return status;
}

static unsigned manage_dataset(struct target *target, const struct queue *queue,
                               struct request *request)
{
    size_t count = (command_dword(request->command, 10) & 0xff) + 1;

    if (request->data_in_bytes < count * RANGE_BYTES)
        return SIM_INVALID_FIELD;
    if (!(command_dword(request->command, 11) & DEALLOCATE))
        return SIM_SUCCESS;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *entry = request->data_in + i * RANGE_BYTES;
        struct sim_command command = {.type = OS_IO_TRIM};
        unsigned status =
            find_range(target, request, get_le(entry + 8, 8), get_le(entry + 4, 4), &command.range);

        if (status)
            return status;
        status = submit(target, queue, request, command);
        if (status)
            return status;
        if (storage_erase(&target->storage, command.range))
            return SIM_INTERNAL_ERROR;
    }
    return SIM_SUCCESS;
}

static unsigned dispatch(struct target *target, const struct queue *queue, struct request *request)
{
    switch (request->command[0]) {
    case OPCODE_FLUSH:
        return submit(target, queue, request, (struct sim_command){.type = OS_IO_FLUSH});
    case OPCODE_READ:
    case OPCODE_WRITE:
        return transfer(target, queue, request);
    case OPCODE_DATASET:
        return manage_dataset(target, queue, request);
    default:
        return SIM_INVALID_OPCODE;
    }
}

unsigned target_run_io(struct target *target, const struct queue *queue, struct request *request)
{
    uint64_t commands_before = target->drive.load.commands;
    unsigned status = dispatch(target, queue, request);

    /* Any command on an I/O queue wakes the drive, even one that is refused. */
    if (target->drive.load.commands == commands_before)
        request->done_ns = sim_drive_io(&target->drive, request->arrival_ns, SIM_IO_FLUSH);
    if (target->drive.vanished)
        request->done_ns = request->arrival_ns;
    return status;
}
