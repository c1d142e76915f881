/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Failures, on standard error. */
#ifndef TOOLS_MESSAGES_H
#define TOOLS_MESSAGES_H

#include <stdbool.h>

/* Prints one line. It is escaped, so it may quote the command line. */
__attribute__((format(printf, 1, 2))) void complain(const char *format, ...);

/* Complains, and is false. */
#define refuse(...) (complain(__VA_ARGS__), false)

/* Returns `allocation`, or ends the program if it is NULL. Not while settings are changed. */
void *must_have(void *allocation);

/* Complains and returns false if anything written to standard output since the last call is lost.
 */
bool flush_output(void);

#endif
