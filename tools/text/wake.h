/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef TOOLS_TEXT_WAKE_H
#define TOOLS_TEXT_WAKE_H

#include <nvmepower/result.h>

void print_wake_latency(const struct nvmepower_value *document);

#endif
