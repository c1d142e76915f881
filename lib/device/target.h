/* A target that chooses one of the drives in a file: "report.txt#2" or "report.txt#nvme1". */
#pragma once

#include "device/controller.h"

struct target {
    char path[PATH_MAX];
    unsigned number;                 /* counted from 1, or 0 */
    char controller[NODE_NAME_SIZE]; /* or "" */
};

/*
 * Whether `text` chooses a drive. If it does not, or a file has that very name, `path` is all of
 * it.
 */
bool target_split(const char *text, struct target *target);

/* Whether it chooses the drive at `index`, counted from 0. A plain path chooses every drive. */
bool target_chooses(const struct target *target, size_t index, const char *controller);
