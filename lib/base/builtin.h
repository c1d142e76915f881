/* The files of data/, built into the library. */
#pragma once

struct builtin_file {
    const char *name; /* relative to data/, such as "sim/p31.json" */
    const char *text;
};

/* Sorted by name; the last entry's name is NULL. */
extern const struct builtin_file builtin_files[];

/* The file's text, or NULL. */
const char *builtin_text(const char *name);
