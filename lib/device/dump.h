/* Saved descriptions of a drive: a smartctl report or a raw Identify page. */
#pragma once

#include "base/context.h"
#include "nvme/identity.h"

struct dump {
    const char *format; /* "smartctl", "smartctl-json" or "identify" */
    struct identity identity;
};

/* "-" is standard input. */
int dump_load(struct nvmepower_context *context, const char *path, struct dump *dump);
