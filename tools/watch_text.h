/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The result of a watch, for people. */
#ifndef TOOLS_WATCH_TEXT_H
#define TOOLS_WATCH_TEXT_H

#include <nvmepower/result.h>

void print_watch(const struct nvmepower_value *document);

#endif
