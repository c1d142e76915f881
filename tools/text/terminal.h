/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What standard output can show, and paragraphs that fit it. */
#ifndef TOOLS_TEXT_TERMINAL_H
#define TOOLS_TEXT_TERMINAL_H

#include <stdbool.h>

enum style {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_GOOD,
    STYLE_CAUTION,
    STYLE_BAD,
};

/* True for a terminal that understands escape sequences. */
bool terminal_is_capable(int fd);

/* At most 80. */
int terminal_width(int fd);

/* Escape sequences, or "" where there is to be no colour. */
const char *style_on(enum style style);
const char *style_off(enum style style);

/* Picks by the locale's character set. */
const char *glyph(const char *utf8, const char *ascii);

/* Prints `lead`, then `text` broken at spaces, each further line indented as far as the first. */
void print_wrapped(const char *lead, const char *text);

#endif
