#include "target.h"

#include <inttypes.h>
#include <string.h>

#include "sim/bytes.h"

enum {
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

    STATUS_SEQUENCE_ERROR = 0x00c,

    CONTROLLER_ID = 1,
    QUEUE_ENTRIES = 128,
    CONNECT_DATA_BYTES = 1024,
};

/* The length in the command's one scatter-gather descriptor. */
static uint32_t transfer_bytes(const uint8_t *command)
{
    return command_dword(command, 8);
}

size_t target_reply_bytes(const uint8_t command[COMMAND_BYTES])
{
    bool to_host = (command[0] & 3) == 2;

    return to_host ? MIN(transfer_bytes(command), MAX_TRANSFER_BYTES) : 0;
}

static unsigned connect_queue(struct target *target, struct queue *queue, struct request *request)
{
    unsigned id = command_dword(request->command, 10) >> 16;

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
        .size = (command_dword(request->command, 11) & 0xffff) + 1,
    };
    request->result = CONTROLLER_ID;
    return SIM_SUCCESS;
}

static unsigned get_property(const struct target *target, struct request *request)
{
    switch (command_dword(request->command, 11)) {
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
    if (command_dword(request->command, 11) != PROPERTY_CC)
        return SIM_INVALID_FIELD;
    target->configuration = command_dword(request->command, 12);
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

static unsigned erase_formatted(struct target *target, uint32_t nsid)
{
    const struct sim_drive_model *drive = &target->drive.model.drive;

    for (unsigned i = 0; i < drive->namespaces; i++)
        if ((nsid == UINT32_MAX || nsid == drive->first_nsid + i) &&
            storage_erase(&target->storage, (struct sim_range){i, 0, drive->namespace_bytes}))
            return SIM_INTERNAL_ERROR;
    return SIM_SUCCESS;
}

static unsigned run_admin(struct target *target, struct request *request)
{
    size_t reply_bytes = target_reply_bytes(request->command);
    struct os_admin_command command = {
        .opcode = request->command[0],
        .nsid = command_dword(request->command, 1),
        .cdw10 = command_dword(request->command, 10),
        .cdw11 = command_dword(request->command, 11),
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
    if (command.opcode == SIM_OPCODE_FORMAT && status == SIM_SUCCESS)
        return erase_formatted(target, command.nsid);
    return status;
}

static const char *command_name(const struct queue *queue, uint8_t opcode)
{
    static const char *const admin_names[UINT8_MAX + 1] = {
        [SIM_OPCODE_GET_LOG] = "get-log",
        [SIM_OPCODE_IDENTIFY] = "identify",
        [SIM_OPCODE_SET_FEATURES] = "set-features",
        [SIM_OPCODE_GET_FEATURES] = "get-features",
        [OPCODE_ASYNC_EVENT] = "async-event",
        [OPCODE_KEEP_ALIVE] = "keep-alive",
        [OPCODE_FABRICS] = "fabrics",
        [SIM_OPCODE_FORMAT] = "format",
        [OPCODE_SANITIZE] = "sanitize",
    };
    static const char *const io_names[UINT8_MAX + 1] = {
        [OPCODE_FLUSH] = "flush",        [OPCODE_WRITE] = "write",
        [OPCODE_READ] = "read",          [OPCODE_WRITE_ZEROES] = "write-zeroes",
        [OPCODE_DATASET] = "deallocate", [OPCODE_FABRICS] = "fabrics",
    };
    const char *name = queue->id == 0 ? admin_names[opcode] : io_names[opcode];

    return name ? name : "unknown";
}

static void log_command(struct target *target, const struct queue *queue,
                        const struct request *request)
{
    if (!target->log)
        return;
    sim_drive_advance(&target->drive, request->arrival_ns);
    fprintf(
        target->log,
        "%.6f queue=%u opcode=0x%02x cdw10=0x%08" PRIx32 " cdw11=0x%08" PRIx32 " ps=%u name=%s%s\n",
        ns_to_s(request->arrival_ns - target->start_ns), queue->id, request->command[0],
        command_dword(request->command, 10), command_dword(request->command, 11), target->drive.ps,
        command_name(queue, request->command[0]), target->drive.hung ? " hung" : "");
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
    if (target->drive.hung && !target->drive.vanished) {
        request->done_ns = SIM_NEVER;
        return SIM_SUCCESS;
    }
    queue->head = (queue->head + 1) % queue->size;
    if (fabrics)
        return run_fabrics(target, request);
    if (target->drive.vanished)
        return SIM_INTERNAL_ERROR;
    return queue->id == 0 ? run_admin(target, request) : target_run_io(target, queue, request);
}
