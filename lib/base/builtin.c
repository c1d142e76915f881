#include "base/builtin.h"

#include <string.h>

const char *builtin_text(const char *name)
{
    for (const struct builtin_file *file = builtin_files; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return file->text;
    return NULL;
}
