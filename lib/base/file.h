/* Naming and writing ordinary files. */
#pragma once

#include <sys/types.h>

/* What messages and results call an input: its path, or "standard input" for "-". */
const char *file_input_name(const char *path);

/* Writes all of `text`. Returns 0 or a negative errno. */
int file_write_all(int fd, const char *text);

/* Opens for writing with these further `flags`, writes and closes. */
int file_write_text(const char *path, int flags, mode_t mode, const char *text);
