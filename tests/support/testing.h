/* What every unit test includes: cmocka, and the assertions it lacks. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

/* The path of a real input, valid until the next call. Exits as "skipped" where there are none. */
const char *real_input_path(const char *name);

/*
 * The size of a test that samples, such as its seeds or its stride through the cases: `full` if
 * NVMEPOWER_TEST_FULL is set and not 0, else `quick`, or `sanitized` in a build with sanitizers.
 */
unsigned test_scale(unsigned full, unsigned quick, unsigned sanitized);
