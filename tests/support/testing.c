#include "support/testing.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* gcc has a macro for it, and clang a feature test. */
#if defined(__has_feature) && !defined(__SANITIZE_ADDRESS__)
#define SANITIZED __has_feature(address_sanitizer)
#elif defined(__SANITIZE_ADDRESS__)
#define SANITIZED 1
#else
#define SANITIZED 0
#endif

enum {
    EXIT_SKIPPED = 77,
};

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line)
{
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%s is %.9g, not %.9g within %.9g\n", what, actual, expected, tolerance);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (text && strstr(text, part))
        return;
    print_error("\"%s\" does not contain \"%s\"\n", text ? text : "(null)", part);
    _fail(file, line);
}

const char *real_input_path(const char *name)
{
    static char path[PATH_MAX];
    const char *folder = getenv("NVMEPOWER_TEST_DATA");

    if (!folder)
        folder = SOURCE_DIR "/../shared/data";
    if (access(folder, R_OK) != 0) {
        printf("skipped: no real inputs in %s; set NVMEPOWER_TEST_DATA\n", folder);
        exit(EXIT_SKIPPED);
    }
    snprintf(path, sizeof(path), "%s/%s", folder, name);
    return path;
}

unsigned test_scale(unsigned full, unsigned quick, unsigned sanitized)
{
    const char *wanted = getenv("NVMEPOWER_TEST_FULL");

    if (wanted && *wanted && strcmp(wanted, "0") != 0)
        return full;
    return SANITIZED ? sanitized : quick;
}
