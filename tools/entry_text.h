/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef TOOLS_ENTRY_TEXT_H
#define TOOLS_ENTRY_TEXT_H

#include <nvmepower/result.h>

void print_entry_latency(const struct nvmepower_value *document);

/* The profiles and states that a run left out, with the reasons, and whether it ended early. */
void print_left_out(const struct nvmepower_value *document);

#endif
