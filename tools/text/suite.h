/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A suite's results as text. */
#ifndef TOOLS_TEXT_SUITE_H
#define TOOLS_TEXT_SUITE_H

#include <nvmepower/result.h>

/* Each part under its title: its summary, or why it has none. Starts with a blank line. */
void print_suite_results(const struct nvmepower_value *document);

#endif
