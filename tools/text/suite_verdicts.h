/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The summaries that pass or fail. */
#ifndef TOOLS_TEXT_SUITE_VERDICTS_H
#define TOOLS_TEXT_SUITE_VERDICTS_H

#include <nvmepower/result.h>

void print_act_summary(const struct nvmepower_value *summary);
void print_retention_summary(const struct nvmepower_value *summary);

#endif
