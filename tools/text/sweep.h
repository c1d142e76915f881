/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef TOOLS_TEXT_SWEEP_H
#define TOOLS_TEXT_SWEEP_H

#include <nvmepower/result.h>

void print_sweep(const struct nvmepower_value *document);

#endif
