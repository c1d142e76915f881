/* Puts a fault into one call across the kernel boundary. One machine at a time. */
#pragma once

#include "base/context.h"
#include "os/os.h"

enum fault {
    FAULT_NONE,
    FAULT_FAIL,      /* the call does nothing, and gives EIO */
    FAULT_FAIL_LATE, /* the call takes effect, and gives EIO */
    FAULT_CANCEL,    /* a signal arrives during the call */
    FAULT_DEATH,     /* neither this call nor any later one takes effect */
};

struct fault_report {
    unsigned calls;
    const char *operation; /* the one that was hit, or NULL */
};

/* `call` counts, from 0, the operations that can fail. */
void faults_begin(struct nvmepower_context *context, struct os *os, enum fault fault,
                  unsigned call);
struct fault_report faults_end(struct os *os);
