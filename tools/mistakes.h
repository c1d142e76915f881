/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a wrong command line may have meant. */
#ifndef TOOLS_MISTAKES_H
#define TOOLS_MISTAKES_H

#include "command.h"

/* `second` may be NULL. */
void complain_unknown_command(const char *first, const char *second);
void complain_unknown_option(const struct command *command, const char *typed);

/* Complains and is false if a drive stands where something else belongs. `words` ends in NULL. */
bool drives_stand_right(const struct command *command, const char *const *words);

#endif
