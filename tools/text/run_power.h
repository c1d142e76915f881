/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The power figures of a run's phases. */
#ifndef TOOLS_TEXT_RUN_POWER_H
#define TOOLS_TEXT_RUN_POWER_H

#include <nvmepower/result.h>

void print_phase_power(const struct nvmepower_value *document);

/* How a log was aligned with the run, then its phases or steps, and its own tables. */
void print_joined_run(const struct nvmepower_value *document);

#endif
