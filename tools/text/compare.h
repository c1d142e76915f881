/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef TOOLS_TEXT_COMPARE_H
#define TOOLS_TEXT_COMPARE_H

#include <nvmepower/result.h>

/* Regressions come first. Long lists are cut unless `all`. */
void print_comparison(const struct nvmepower_value *document, bool all);

#endif
