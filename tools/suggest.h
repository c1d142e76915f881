/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The name nearest to a mistyped one. */
#ifndef TOOLS_SUGGEST_H
#define TOOLS_SUGGEST_H

#include <stddef.h>

/* Starts zeroed. `name` stays NULL until a candidate is near enough. */
struct suggestion {
    const char *name;
    size_t distance;
};

void suggestion_consider(struct suggestion *best, const char *typed, const char *candidate);

#endif
