/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef TOOLS_TEXT_IDLE_H
#define TOOLS_TEXT_IDLE_H

#include <nvmepower/result.h>

void print_idle(const struct nvmepower_value *document);

/* The tables alone. Prints nothing for a run of another command. */
void print_idle_figures(const struct nvmepower_value *document);

#endif
