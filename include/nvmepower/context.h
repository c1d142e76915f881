/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The context holds all of the library's state. A context, and the objects made from it, belong
 * to one thread at a time; only nvmepower_context_cancel() may be called from elsewhere.
 *
 * Calls that can fail return 0 or a negative errno, and leave a message in the context.
 */
#ifndef NVMEPOWER_CONTEXT_H
#define NVMEPOWER_CONTEXT_H

#ifdef __cplusplus
extern "C" {
#endif

struct nvmepower_context;

/* Something the user should know now, such as a setting that cannot be restored exactly. */
typedef void nvmepower_notice_fn(void *data, const char *message);

/* Called between trials. `fraction` runs from 0 to 1; `remaining_s` is an estimate. */
typedef void nvmepower_progress_fn(void *data, const char *step, double fraction,
                                   double remaining_s);

/* The library's version, such as "0.1.0". */
const char *nvmepower_version(void);

/* NULL when out of memory. Close a context's devices before freeing it. */
struct nvmepower_context *nvmepower_context_new(void);
void nvmepower_context_free(struct nvmepower_context *context);

/* The cause and remedy of the last failure, safe to print. Valid until the next call. */
const char *nvmepower_context_error(const struct nvmepower_context *context);

void nvmepower_context_set_notice_handler(struct nvmepower_context *context,
                                          nvmepower_notice_fn *handler, void *data);
void nvmepower_context_set_progress_handler(struct nvmepower_context *context,
                                            nvmepower_progress_fn *handler, void *data);

/*
 * Makes the running measurement, or else the next, restore the machine and return -ECANCELED.
 * Async-signal-safe and thread-safe.
 */
void nvmepower_context_cancel(struct nvmepower_context *context);

#ifdef __cplusplus
}
#endif

#endif
