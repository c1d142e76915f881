/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef TOOLS_STRESS_TEXT_H
#define TOOLS_STRESS_TEXT_H

#include <nvmepower/result.h>

void print_stress(const struct nvmepower_value *document);

#endif
