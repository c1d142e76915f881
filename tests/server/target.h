/* The modelled drive as an NVMe over Fabrics controller, whatever carries its commands. */
#pragma once

#include <pthread.h>
#include <stdio.h>

#include "sim/bytes.h"
#include "storage.h"

enum {
    COMMAND_BYTES = 64,
    MAX_TRANSFER_BYTES = 256 * 1024, /* the drive's MDTS */
    NQN_BYTES = 256,
};

enum {
    OPCODE_FLUSH = 0x00,
    OPCODE_WRITE = 0x01,
    OPCODE_READ = 0x02,
    OPCODE_WRITE_ZEROES = 0x08,
    OPCODE_DATASET = 0x09,
    OPCODE_ASYNC_EVENT = 0x0c,
    OPCODE_KEEP_ALIVE = 0x18,
    OPCODE_FABRICS = 0x7f,
    OPCODE_SANITIZE = 0x84,
};

struct target {
    struct sim_drive drive;
    pthread_mutex_t drive_lock; /* the power log has its own thread */
    struct storage storage;
    FILE *log; /* may be NULL */
    uint64_t start_ns;
    /* Counts admin queue connections: each starts a controller, and ends the one before. */
    unsigned association;
    uint32_t configuration; /* CC */
    uint8_t nqn[NQN_BYTES];
};

struct queue {
    unsigned association; /* 0 until it connects */
    unsigned id;
    unsigned size;
    unsigned head;
};

struct request {
    const uint8_t *command;
    const uint8_t *data_in; /* from the capsule */
    size_t data_in_bytes;
    uint8_t *data_out; /* zeros, with room for target_reply_bytes() */
    uint64_t arrival_ns;

    uint64_t result;  /* out */
    uint64_t done_ns; /* out: SIM_NEVER for a command that gets no answer */
};

static inline uint32_t command_dword(const uint8_t *command, size_t index)
{
    return (uint32_t)get_le(command + 4 * index, 4);
}

/* How much data the command asks for; at most MAX_TRANSFER_BYTES. */
size_t target_reply_bytes(const uint8_t command[COMMAND_BYTES]);

/* Returns the NVMe status. The caller holds `drive_lock`. */
unsigned target_execute(struct target *target, struct queue *queue, struct request *request);

/* io.c: the part of target_execute() for an I/O queue. */
unsigned target_run_io(struct target *target, const struct queue *queue, struct request *request);
