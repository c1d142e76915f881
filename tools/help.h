/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef TOOLS_HELP_H
#define TOOLS_HELP_H

#include "options.h"

/* The help of the request's command or family of commands, or else the overview. */
void print_help(const struct request *request);

#endif
