/* Puts a fault into one call across the kernel boundary. One machine at a time. */
#pragma once

#include "support/rig.h"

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

/*
 * In place of faults_end(), after a run that gave `error`: closes the drive, checks that the fault
 * was met and explained, and kills the process for FAULT_DEATH. Returns the number of calls.
 */
unsigned faults_end_run(struct rig *rig, int error);

/* The machine has the `expected` settings and no journal. `name` tells the run in a failure. */
void faults_expect_settings(const struct rig *rig, const char *name, const char *expected);

/* Both of those for a run that must leave no change, with `restore` after a death. */
unsigned faults_expect_no_change(struct rig *rig, const char *name, int error);
