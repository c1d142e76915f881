/*
 * The kernel boundary's queued I/O. The boundary runs the loop and calls the queue's owner back, so
 * that Linux can give each queue a thread, and a model can run them all in virtual time.
 */
#pragma once

#include "base/util.h"

enum {
    OS_MAX_QUEUES = 16,
    OS_MAX_QUEUE_DEPTH = 512,
};

#define OS_NEVER UINT64_MAX

/* The boundary's own errors, in numbers that the block layer never gives. */
#define OS_ENDED_EARLY (-EMSGSIZE)
#define OS_DATA_NOT_KEPT (-EXFULL) /* by a model, for a queue that `checks_data` */
/* The block layer's number for a medium error. */
#define OS_BAD_BLOCK (-ENODATA)

enum os_storage_flags {
    /* A block device is then opened exclusively: -EBUSY if it is mounted or held. */
    OS_STORAGE_WRITE = 1 << 0,
    /* A new, empty file; -EEXIST if the path is taken. */
    OS_STORAGE_CREATE = 1 << 1,
    /* With CREATE: the file is gone once the handle is, even if the process is killed. */
    OS_STORAGE_TEMPORARY = 1 << 2,
};

struct os_storage {
    uint64_t size_bytes;
    uint32_t block_bytes; /* offsets and lengths are multiples of it */
    bool direct;          /* false where the page cache cannot be bypassed */
};

enum os_io_type {
    OS_IO_READ,
    OS_IO_WRITE,
    OS_IO_TRIM,
    OS_IO_FLUSH,
};

struct os_io {
    uint64_t offset_bytes;
    uint8_t *data; /* within the queue's buffer; NULL for a trim or a flush */
    uint32_t length_bytes;
    uint16_t slot; /* below the queue's depth, and free until its completion */
    uint8_t type;
};

struct os_completion {
    uint16_t slot;
    int error; /* 0 or a negative errno */
};

/* One turn of a queue's loop: what has completed, and what to do next. */
struct os_turn {
    uint64_t now_ns; /* read after the completions were seen, and just before the submission */
    const struct os_completion *completions;
    unsigned completion_count;
    bool stopping;        /* submit no more, and finish once nothing is in flight */
    unsigned depth_limit; /* unless 0, keep no more than this in flight */

    struct os_io *requests; /* out: room for every free slot */
    unsigned request_count; /* out */
    uint64_t wake_ns;       /* out: the next turn comes by then, or with a completion */
    bool finished;          /* out: only with nothing in flight */
};

struct os_queue {
    unsigned depth;
    uint8_t *buffer; /* page-aligned; the owner's, unless the run leaves `abandoned` */
    size_t buffer_bytes;
    bool only_trims;
    bool checks_data; /* what it writes or reads is to be compared, byte for byte */
    /* On the queue's own thread, if it has one. It must not call the operations table. */
    void (*turn)(void *data, struct os_turn *turn);
    void *data;
};

struct os_queue_run {
    struct os_queue *queues;
    unsigned queue_count;
    uint64_t timeout_ns; /* with I/O in flight and none completing */

    /* On the caller's thread, about every `tick_ns`. Anything but 0 stops the queues. */
    int (*tick)(void *data);
    void *tick_data;
    uint64_t tick_ns;

    const char *engine;   /* out: "io_uring", "psync" or "simulated" */
    const char *fallback; /* out: why it is not the best engine, or NULL */
    unsigned depth_limit; /* out: unless 0, the depth to which the fallback held a queue */
    /* out: of all queues together; NAN where it cannot be told. */
    double cpu_user_s;
    double cpu_system_s;
    bool abandoned; /* out: I/O is still in flight, so the buffers must never be freed */
};
