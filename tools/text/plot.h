/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Small plots on standard output: block characters in a UTF-8 locale, ASCII elsewhere. */
#ifndef TOOLS_TEXT_PLOT_H
#define TOOLS_TEXT_PLOT_H

#include <nvmepower/result.h>

/*
 * Draws `bins` (`from_us`, `to_us`, `count`) one to a line, with a labelled mark at `mark_us`
 * unless that is NAN. A run of empty bins takes one line.
 */
void plot_histogram(const struct nvmepower_value *bins, double mark_us, const char *mark_name);

#endif
