/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef TOOLS_RUN_H
#define TOOLS_RUN_H

#include "options.h"

/* Calls the request's command, saves and prints its result, and returns the exit status. */
int run_command(struct request *request);

#endif
