/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef TOOLS_PARSE_H
#define TOOLS_PARSE_H

#include "options.h"

/* Fills `request` from `arguments`, which end in NULL. Complains and returns false if it cannot. */
bool parse_command_line(char **arguments, struct request *request);

#endif
