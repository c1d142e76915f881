/* Config space as people save it: the text of lspci -x, or a copy of sysfs's `config` file. */
#pragma once

#include "base/input.h"
#include "pcie/link.h"

#define LINK_DUMP_REMEDY "save it with `sudo lspci -xxxx`"

enum {
    /* It bounds the searches for parents and repeats. */
    LINK_DUMP_MAX_FUNCTIONS = 8192,
};

struct link_dump {
    const char *format; /* "lspci" or "config" */
    size_t count;
    struct pcie_function *functions; /* an address is "" where the dump gives none */
};

/* Whatever the outcome, the caller frees `functions`. */
int link_dump_parse(const struct input *input, struct link_dump *dump);

/* The bridge directly above `function`, or NULL. */
const struct pcie_function *link_dump_parent(const struct link_dump *dump,
                                             const struct pcie_function *function);
