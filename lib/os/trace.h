/* What a trace of one controller reports. */
#pragma once

#include "base/util.h"

/* Exists once a trace has been started since boot. */
#define OS_TRACE_MARK OS_STATE_DIRECTORY "/trace.lock"

enum {
    OS_TASK_NAME_SIZE = 16,
};

enum os_request {
    OS_REQUEST_READ,
    OS_REQUEST_WRITE,
    OS_REQUEST_FLUSH,
    OS_REQUEST_DISCARD,
    OS_REQUEST_OTHER_IO,
    OS_REQUEST_SMART_LOG, /* the first admin command */
    OS_REQUEST_OTHER_LOG,
    OS_REQUEST_IDENTIFY,
    OS_REQUEST_GET_FEATURES,
    OS_REQUEST_SET_FEATURES,
    OS_REQUEST_OTHER_ADMIN,
    OS_REQUEST_COUNT,
};

enum os_event_type {
    OS_EVENT_QUEUED,       /* a block request, in the thread that asked for it */
    OS_EVENT_SENT,         /* any command but Keep Alive, in the thread that dispatched it */
    OS_EVENT_COMPLETED,    /* any command */
    OS_EVENT_TEMPERATURE,  /* a thread has read a temperature from any hwmon device */
    OS_EVENT_WORKER_WOKEN, /* by this thread or, for pid 0, by an interrupt */
    OS_EVENT_LOST,         /* has only `length`, the number of events */
};

struct os_event {
    enum os_event_type type;
    uint64_t time_ns; /* on the clock of now_ns() */
    uint32_t pid;
    char name[OS_TASK_NAME_SIZE]; /* "" if the kernel has forgotten it */
    enum os_request request;
    bool flushes_first;  /* queued */
    uint32_t disk;       /* queued: see os_disk_number() */
    uint32_t nsid;       /* sent */
    uint32_t queue;      /* sent and completed; 0 is the admin queue */
    uint32_t tag;        /* unique among its queue's outstanding commands */
    uint32_t worker_pid; /* worker woken */
    /* Of a read or write: in 512-byte sectors when queued, in logical blocks when sent. */
    uint64_t start;
    uint64_t length;
};

struct os_trace_subject {
    unsigned instance;
    const uint32_t *disks;
    size_t disk_count;
    bool wants_workers; /* OS_EVENT_WORKER_WOKEN, which costs every wake-up on the machine a little
                         */
    bool sees_temperatures; /* out */
};

/* The kernel's own form of a device number. */
static inline uint32_t os_disk_number(unsigned major, unsigned minor)
{
    return major << 20 | minor;
}
