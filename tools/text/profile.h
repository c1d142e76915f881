/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The sections of a measurement that ran under one profile or several. */
#ifndef TOOLS_TEXT_PROFILE_H
#define TOOLS_TEXT_PROFILE_H

#include <nvmepower/result.h>

typedef void profile_printer(const struct nvmepower_value *document, const char *profile);

/*
 * For each profile, a heading with its link's settings, and then its figures or the reason that it
 * has none. A document without profiles is printed once, with NULL.
 */
void print_each_profile(const struct nvmepower_value *document, profile_printer *print);

bool is_in_profile(const struct nvmepower_value *entry, const char *profile);

#endif
