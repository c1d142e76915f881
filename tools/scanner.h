/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Splits a command line into words and options, before its command is known. */
#ifndef TOOLS_SCANNER_H
#define TOOLS_SCANNER_H

#include "command.h"
#include "text/format.h"

struct scanner {
    char **next; /* ends in NULL */
    bool options_ended;
};

struct token {
    const char *word;   /* NULL for an option */
    struct text option; /* as typed, without its value */
    const char *value;
};

/* False at the end. */
bool scan(struct scanner *scanner, struct token *token);

/* The option spelled `typed`, such as "--json" or "-o"; or NULL. */
const struct option_spec *find_in_group(const struct option_spec *option, const char *typed);
const struct option_spec *find_option(const struct command *command, const char *typed);

#endif
