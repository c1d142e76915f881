/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The result of a watch, for people. */
#ifndef TOOLS_TEXT_WATCH_H
#define TOOLS_TEXT_WATCH_H

#include <nvmepower/result.h>

void print_watch(const struct nvmepower_value *document);

#endif
