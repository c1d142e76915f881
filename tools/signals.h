/* SPDX-License-Identifier: GPL-2.0-or-later */
/* While settings are changed, a signal cancels the work; it ends the program only afterwards. */
#ifndef TOOLS_SIGNALS_H
#define TOOLS_SIGNALS_H

#include <stdbool.h>

#include <nvmepower/context.h>

void signals_defer(struct nvmepower_context *context);

/* The machine is in order again: from here a signal waits only briefly, for the output. */
void signals_begin_output(void);

bool signals_pending(void);

/* Ends the program by the first signal that arrived, if one did. */
void signals_finish(void);

#endif
