/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Every command returns a result: the JSON document that nvmepower(1) prints. A C program reads it
 * through values, which are valid until the result is freed.
 */
#ifndef NVMEPOWER_RESULT_H
#define NVMEPOWER_RESULT_H

#include <stdbool.h>
#include <stddef.h>

#include <nvmepower/context.h>

#ifdef __cplusplus
extern "C" {
#endif

struct nvmepower_result;
struct nvmepower_value;

/* The values are the CLI's exit statuses. */
enum nvmepower_outcome {
    NVMEPOWER_OUTCOME_OK = 0,
    NVMEPOWER_OUTCOME_FAILED = 1,
    NVMEPOWER_OUTCOME_INCOMPLETE = 2,
    NVMEPOWER_OUTCOME_UNDECIDED = 3, /* nothing failed, but a limit could not be judged */
};

enum nvmepower_save_flags {
    NVMEPOWER_SAVE_OVERWRITE = 1 << 0,
};

void nvmepower_result_free(struct nvmepower_result *result);

enum nvmepower_outcome nvmepower_result_outcome(const struct nvmepower_result *result);

/* The document with a final newline, for the caller to free(). NULL when out of memory. */
char *nvmepower_result_to_json(const struct nvmepower_result *result);

/*
 * Saves atomically. A file with content is replaced only under NVMEPOWER_SAVE_OVERWRITE, and a
 * drive's device node never.
 */
int nvmepower_result_save(struct nvmepower_context *context, const struct nvmepower_result *result,
                          const char *path, unsigned flags);

/* Fails where nvmepower_result_save() would, so that a long run need not be wasted. */
int nvmepower_result_check_path(struct nvmepower_context *context, const char *path,
                                unsigned flags);

/* Reads a saved result. "-" is standard input. */
int nvmepower_result_load(struct nvmepower_context *context, const char *path,
                          struct nvmepower_result **result);

const struct nvmepower_value *nvmepower_result_root(const struct nvmepower_result *result);

/*
 * The calls below follow `path` from `value`: keys and indexes joined by dots, such as
 * "states.4.wake_us.median", or "" for the value itself. `value` may be NULL.
 */

/* NULL if it is absent or null. */
const struct nvmepower_value *nvmepower_value_get(const struct nvmepower_value *value,
                                                  const char *path);
/* An array's length, or 0. */
size_t nvmepower_value_count(const struct nvmepower_value *value, const char *path);
/* An array's element, or NULL. */
const struct nvmepower_value *nvmepower_value_at(const struct nvmepower_value *value,
                                                 const char *path, size_t index);
/* NAN unless it is a number. */
double nvmepower_value_number(const struct nvmepower_value *value, const char *path);
/* NULL unless it is text. Text is safe to print: see nvmepower_escape(). */
const char *nvmepower_value_text(const struct nvmepower_value *value, const char *path);
bool nvmepower_value_is_true(const struct nvmepower_value *value, const char *path);

#ifdef __cplusplus
}
#endif

#endif
