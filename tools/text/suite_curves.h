/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The summaries that have a plot. */
#ifndef TOOLS_TEXT_SUITE_CURVES_H
#define TOOLS_TEXT_SUITE_CURVES_H

#include <nvmepower/result.h>

void print_fill_summary(const struct nvmepower_value *summary);
void print_thermal_summary(const struct nvmepower_value *summary);
void print_saturation_summary(const struct nvmepower_value *summary);

#endif
