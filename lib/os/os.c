#include "os/os.h"

#include <stdarg.h>
#include <stdio.h>

uint64_t os_now_ns(struct os *os)
{
    return os->ops->now_ns(os);
}

__attribute__((format(printf, 4, 0))) static int
read_line(struct os *os, char *line, size_t size, const char *path_format, va_list arguments)
{
    char path[OS_PATH_SIZE];

    vsnprintf(path, sizeof(path), path_format, arguments);

    int error = os->ops->read_text(os, path, line, size);
    if (error)
        line[0] = '\0';
    trim_end(line);
    return error;
}

int os_read_line(struct os *os, char *line, size_t size, const char *path_format, ...)
{
    va_list arguments;

    va_start(arguments, path_format);
    int error = read_line(os, line, size, path_format, arguments);
    va_end(arguments);
    return error;
}

int os_read_number(struct os *os, uint64_t *value, const char *path_format, ...)
{
    char line[32];
    va_list arguments;

    va_start(arguments, path_format);
    int error = read_line(os, line, sizeof(line), path_format, arguments);
    va_end(arguments);
    if (error)
        return error;
    return parse_unsigned(line, value) ? 0 : -EINVAL;
}

int os_read_optional(struct os *os, char *line, size_t size, const char *folder, const char *name)
{
    int error = os_read_line(os, line, size, "%s/%s", folder, name);

    return error == -ENOENT ? 0 : error;
}

void os_pause(struct os *os, uint64_t duration_ns)
{
    uint64_t deadline_ns = os_now_ns(os) + duration_ns;

    while (os_now_ns(os) < deadline_ns)
        os->ops->sleep_until(os, deadline_ns);
}

void os_release(struct os *os, int *handle)
{
    if (*handle >= 0)
        os->ops->release(os, *handle);
    *handle = -1;
}
