/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef TOOLS_COMPARE_TEXT_H
#define TOOLS_COMPARE_TEXT_H

#include <nvmepower/result.h>

/* Regressions come first. Long lists are cut unless `all`. */
void print_comparison(const struct nvmepower_value *document, bool all);

#endif
