/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the scripts in completion/ call. They ship with the program, so the protocol is private. */
#ifndef TOOLS_COMPLETE_H
#define TOOLS_COMPLETE_H

#include <nvmepower/nvmepower.h>

#define COMPLETE_WORD "__complete"

/*
 * `arguments` is a command line up to the cursor; its last, perhaps empty, is being typed. Prints
 * each candidate for that one on a line, with a tab and a description if it has one. A last line of
 * ":files" or ":folders" asks the shell for those as well. No drive is opened.
 */
void print_completions(struct nvmepower_context *context, char **arguments);

#endif
