/* The library's side of the context: errors, notices, progress and cancelling. */
#pragma once

#include <stdbool.h>

#include <jansson.h>

#include <nvmepower/context.h>

#include "base/util.h"

enum {
    MESSAGE_SIZE = 1024,
};

void context_set_error(struct nvmepower_context *context, const char *format, ...) PRINTF_LIKE(2);

/*
 * Records "subject: cause; remedy" and evaluates to `error`, a negative errno. A macro, so that
 * the compiler and the analyser see that the value is not 0.
 */
#define context_fail(context, error, ...) (context_set_error(context, __VA_ARGS__), (error))
#define context_out_of_memory(context)                                                             \
    context_fail(context, -ENOMEM, "out of memory; close other programs and try again")

/* Tells the user now, and is kept for the result. A repeat is dropped. */
void context_notice(struct nvmepower_context *context, const char *format, ...) PRINTF_LIKE(2);
/* Hands over the notices since the last call, as an array. */
json_t *context_take_notices(struct nvmepower_context *context);

/* Adds notices that the user has already been given. `notices` may be NULL. */
void context_keep_notices(struct nvmepower_context *context, json_t *notices);

void context_progress(struct nvmepower_context *context, const char *step, double fraction,
                      double remaining_s);

/* True once for each cancel, so that the context can be used again. */
bool context_take_cancel(struct nvmepower_context *context);
