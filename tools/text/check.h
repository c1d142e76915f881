/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef TOOLS_TEXT_CHECK_H
#define TOOLS_TEXT_CHECK_H

#include <nvmepower/nvmepower.h>

/* Prints `checks[]` of any document that has it: each one's table, reasons and verdict. */
void print_check(const struct nvmepower_value *document);

/* Prints the document of nvmepower_check_list(). */
void print_limit_sets(const struct nvmepower_value *document);

#endif
