/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "messages.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <nvmepower/nvmepower.h>

#include "signals.h"

#define MESSAGE_SIZE 4096

void complain(const char *format, ...)
{
    char raw[MESSAGE_SIZE];
    char escaped[MESSAGE_SIZE];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(raw, sizeof(raw), format, arguments);
    va_end(arguments);
    fprintf(stderr, "nvmepower: %s\n", nvmepower_escape(raw, escaped, sizeof(escaped)));
}

void *must_have(void *allocation)
{
    if (!allocation) {
        complain("out of memory");
        exit(NVMEPOWER_OUTCOME_INCOMPLETE);
    }
    return allocation;
}

bool flush_output(void)
{
    int error = fflush(stdout) ? errno : 0;

    if (!error && !ferror(stdout))
        return true;
    /* A closed pipe ends the program quietly, by its signal. */
    if (!signals_pending())
        complain("cannot write to standard output%s%s", error ? ": " : "",
                 error ? strerror(error) : "");
    clearerr(stdout);
    return false;
}
