/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef TOOLS_RUN_H
#define TOOLS_RUN_H

#include "options.h"

/* Calls the request's command, saves and prints its result, and returns the exit status. */
int run_command(struct request *request);

/* Whether two paths name one file, even one that is still to be made. */
bool is_same_file(const char *one, const char *other);

/* Keeps -o from replacing the file. */
void note_input(struct request *request, const char *path);

#endif
