/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef TOOLS_SWEEP_TEXT_H
#define TOOLS_SWEEP_TEXT_H

#include <nvmepower/result.h>

void print_sweep(const struct nvmepower_value *document);

#endif
