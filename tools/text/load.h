/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The text of runs that put work on a target: bench, prepare, suite and replay. */
#ifndef TOOLS_TEXT_LOAD_H
#define TOOLS_TEXT_LOAD_H

#include <nvmepower/result.h>

#include "text/format.h"

/* Three significant digits or more, without a unit. */
struct text format_load_figure(double number);

/* The label of a simulated result, then the drive or file. */
void print_load_heading(const struct nvmepower_value *document);

/* One of `steps[]` in full: settings, speed, power, latency and a plot. Nothing for NULL. */
void print_load_step(const struct nvmepower_value *step);

/* Why the run has no efficiency, and how to get it. Nothing if it has. */
void print_load_power_hint(const struct nvmepower_value *document);

#endif
