/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Progress and notices on standard error. Neither waits for it: the drive is in a forced state. */
#ifndef TOOLS_PROGRESS_H
#define TOOLS_PROGRESS_H

#include <stdbool.h>
#include <stdio.h>

#include <nvmepower/context.h>

struct progress {
    int terminal_fd; /* -1 if there is none */
    bool drawn;
    double next_draw_s;
    FILE *backlog; /* notices that standard error was not ready for */
    char *backlog_text;
    size_t backlog_size;
};

void progress_start(struct progress *progress, struct nvmepower_context *context);

/* Erases the line and prints the backlog. */
void progress_stop(struct progress *progress, struct nvmepower_context *context);

#endif
