/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef TOOLS_TEXT_SUITE_PLAN_H
#define TOOLS_TEXT_SUITE_PLAN_H

#include <nvmepower/result.h>

/* The suite's heading, then its results or, for a dry run, its plan. */
void print_suite(const struct nvmepower_value *document);

#endif
