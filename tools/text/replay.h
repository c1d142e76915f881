/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef TOOLS_TEXT_REPLAY_H
#define TOOLS_TEXT_REPLAY_H

#include <nvmepower/result.h>

void print_replay(const struct nvmepower_value *document);

#endif
