/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef TOOLS_TEXT_STRESS_H
#define TOOLS_TEXT_STRESS_H

#include <nvmepower/result.h>

void print_stress(const struct nvmepower_value *document);

#endif
