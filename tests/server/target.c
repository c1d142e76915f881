#include "target.h"

#include <inttypes.h>
#include <string.h>

#include "sim/bytes.h"

enum {
    OPCODE_FLUSH = 0x00,
    OPCODE_WRITE = 0x01,
    OPCODE_READ = 0x02,
    OPCODE_ASYNC_EVENT = 0x0c,
    OPCODE_KEEP_ALIVE = 0x18,
    OPCODE_FABRICS = 0x7f,

    FABRICS_PROPERTY_SET = 0x00,
    FABRICS_CONNECT = 0x01,
    FABRICS_PROPERTY_GET = 0x04,

    PROPERTY_CAP = 0x00,
    PROPERTY_VS = 0x08,
    PROPERTY_CC = 0x14,
    PROPERTY_CSTS = 0x1c,
    CC_ENABLE = 1,
    CC_SHUTDOWN = 3 << 14,
    CSTS_SHUTDOWN_DONE = 2 << 2,

    STATUS_INTERNAL_ERROR = 0x006,
    STATUS_SEQUENCE_ERROR = 0x00c,

    CONTROLLER_ID = 1,
    QUEUE_ENTRIES = 128,
    CONNECT_DATA_BYTES = 1024,
};

static uint32_t dword(const uint8_t *command, size_t index)
{
    return (uint32_t)get_le(command + 4 * index, 4);
}

/* The length in the command's one scatter-gather descriptor. */
static uint32_t transfer_bytes(const uint8_t *command)
{
    return dword(command, 8);
}

size_t target_reply_bytes(const uint8_t command[COMMAND_BYTES])
{
    bool to_host = (command[0] & 3) == 2;

    return to_host ? MIN(transfer_bytes(command), MAX_TRANSFER_BYTES) : 0;
}

static unsigned connect_queue(struct target *target, struct queue *queue, struct request *request)
{
    unsigned id = dword(request->command, 10) >> 16;

    if (request->data_in_bytes < CONNECT_DATA_BYTES)
        return SIM_INVALID_FIELD;
    if (id == 0) {
        target->association++;
        target->configuration = 0;
        memcpy(target->nqn, request->data_in + NQN_BYTES, NQN_BYTES);
        sim_drive_reset(&target->drive, request->arrival_ns);
    } else if (!(target->configuration & CC_ENABLE)) {
        return STATUS_SEQUENCE_ERROR;
    }
    *queue = (struct queue){
        .association = target->association,
        .id = id,
        .size = (dword(request->command, 11) & 0xffff) + 1,
    };
    request->result = CONTROLLER_ID;
    return SIM_SUCCESS;
}

static unsigned get_property(const struct target *target, struct request *request)
{
    switch (dword(request->command, 11)) {
    case PROPERTY_CAP:
        /* The NVM command set, ready within 7.5 s, contiguous queues. */
        request->result = UINT64_C(1) << 37 | 15 << 24 | 1 << 16 | (QUEUE_ENTRIES - 1);
        return SIM_SUCCESS;
    case PROPERTY_VS:
        request->result = target->drive.model.identity.version;
        return SIM_SUCCESS;
    case PROPERTY_CC:
        request->result = target->configuration;
        return SIM_SUCCESS;
    case PROPERTY_CSTS:
        request->result = (target->configuration & CC_ENABLE) |
                          (target->configuration & CC_SHUTDOWN ? CSTS_SHUTDOWN_DONE : 0);
        return SIM_SUCCESS;
    default:
        return SIM_INVALID_FIELD;
    }
}

static unsigned set_property(struct target *target, const struct request *request)
{
    if (dword(request->command, 11) != PROPERTY_CC)
        return SIM_INVALID_FIELD;
    target->configuration = dword(request->command, 12);
    if (!(target->configuration & CC_ENABLE))
        sim_drive_reset(&target->drive, request->arrival_ns);
    return SIM_SUCCESS;
}

static unsigned run_fabrics(struct target *target, struct request *request)
{
    switch (request->command[4]) {
    case FABRICS_PROPERTY_GET:
        return get_property(target, request);
    case FABRICS_PROPERTY_SET:
        return set_property(target, request);
    default:
        return SIM_INVALID_OPCODE;
    }
}

static void add_fabrics_identity(const struct target *target, uint8_t *page)
{
    put_le(page + 78, 2, CONTROLLER_ID);
    put_le(page + 320, 2, 10);            /* KAS */
    put_le(page + 514, 2, QUEUE_ENTRIES); /* MAXCMD */
    put_le(page + 536, 4, 1 << 20 | 1);   /* SGLS, with offsets into the capsule */
    memcpy(page + 768, target->nqn, NQN_BYTES);
    /* IOCCSZ: every write fits in its capsule, so the transport needs no R2T. */
    put_le(page + 1792, 4, (COMMAND_BYTES + MAX_TRANSFER_BYTES) / 16);
    put_le(page + 1796, 4, 1); /* IORCSZ */
    page[1803] = 1;            /* MSDBD */
}

static unsigned run_admin(struct target *target, struct request *request)
{
    size_t reply_bytes = target_reply_bytes(request->command);
    struct os_admin_command command = {
        .opcode = request->command[0],
        .nsid = dword(request->command, 1),
        .cdw10 = dword(request->command, 10),
        .cdw11 = dword(request->command, 11),
        /* The drive only reads the data of a command that carries some to it. */
        .data = reply_bytes ? request->data_out : (void *)request->data_in,
        .data_bytes = (uint32_t)(request->command[0] & 1 ? request->data_in_bytes : reply_bytes),
    };

    if (command.opcode == OPCODE_ASYNC_EVENT)
        request->done_ns = SIM_NEVER;
    if (command.opcode == OPCODE_ASYNC_EVENT || command.opcode == OPCODE_KEEP_ALIVE)
        return SIM_SUCCESS;

    unsigned status =
        sim_drive_admin(&target->drive, request->arrival_ns, &command, &request->done_ns);
    if (command.opcode == SIM_OPCODE_IDENTIFY && (command.cdw10 & 0xff) == 1 &&
        reply_bytes >= SIM_PAGE_BYTES)
        add_fabrics_identity(target, request->data_out);
    request->result = command.result;
    return status;
}

static bool is_blank(const uint8_t *data, size_t size)
{
    return data[0] == 0 && memcmp(data, data + 1, size - 1) == 0;
}

static unsigned transfer(struct target *target, struct request *request, enum sim_io *io)
{
    const struct sim_drive_model *drive = &target->drive.model.drive;
    const uint8_t *command = request->command;
    uint64_t capacity = drive->namespace_bytes / drive->block_bytes;
    uint64_t first = get_le(command + 40, 8);
    uint64_t count = (dword(command, 12) & 0xffff) + 1;
    uint64_t size = count * drive->block_bytes;
    uint32_t nsid = dword(command, 1);
    bool writes = command[0] == OPCODE_WRITE;
    int error;

    if (!sim_has_namespace(&target->drive.model, nsid))
        return SIM_INVALID_NAMESPACE;
    if (first > capacity || count > capacity - first)
        return SIM_OUT_OF_RANGE;
    if (size != (writes ? request->data_in_bytes : target_reply_bytes(command)))
        return SIM_INVALID_FIELD;
    if (writes) {
        error = storage_write(&target->storage, nsid, first * drive->block_bytes, request->data_in,
                              size);
        *io = SIM_IO_WRITE;
    } else {
        error = storage_read(&target->storage, nsid, first * drive->block_bytes, request->data_out,
                             size);
        *io = is_blank(request->data_out, size) ? SIM_IO_BLANK_READ : SIM_IO_READ;
    }
    return error ? STATUS_INTERNAL_ERROR : SIM_SUCCESS;
}

static unsigned run_io(struct target *target, struct request *request)
{
    uint8_t opcode = request->command[0];
    unsigned status = opcode == OPCODE_FLUSH ? SIM_SUCCESS : SIM_INVALID_OPCODE;
    enum sim_io io = SIM_IO_FLUSH;

    if (opcode == OPCODE_READ || opcode == OPCODE_WRITE)
        status = transfer(target, request, &io);
    /* Any command on an I/O queue wakes the drive, even one that fails. */
    request->done_ns = sim_drive_io(&target->drive, request->arrival_ns, io);
    return status;
}

static void log_command(struct target *target, const struct queue *queue,
                        const struct request *request)
{
    if (!target->log)
        return;
    sim_drive_advance(&target->drive, request->arrival_ns);
    fprintf(target->log,
            "%.6f queue=%u opcode=0x%02x cdw10=0x%08" PRIx32 " cdw11=0x%08" PRIx32 " ps=%u%s\n",
            ns_to_s(request->arrival_ns - target->start_ns), queue->id, request->command[0],
            dword(request->command, 10), dword(request->command, 11), target->drive.ps,
            target->drive.hung ? " hung" : "");
}

unsigned target_execute(struct target *target, struct queue *queue, struct request *request)
{
    bool fabrics = request->command[0] == OPCODE_FABRICS;

    log_command(target, queue, request);
    request->done_ns = request->arrival_ns;
    if (fabrics && request->command[4] == FABRICS_CONNECT)
        return connect_queue(target, queue, request);
    if (queue->association == 0 || queue->association != target->association)
        return STATUS_SEQUENCE_ERROR;
    if (target->drive.hung) {
        request->done_ns = SIM_NEVER;
        return SIM_SUCCESS;
    }
    queue->head = (queue->head + 1) % queue->size;
    if (fabrics)
        return run_fabrics(target, request);
    return queue->id == 0 ? run_admin(target, request) : run_io(target, request);
}
