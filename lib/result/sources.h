/* The files that a result was made from, as a JSON array of paths. No save replaces one of them. */
#pragma once

#include "result/result.h"

/* Adds the file that `path` names now, if any; "-" is standard input. Returns 0 or -ENOMEM. */
int sources_add(json_t *sources, const char *path);

/* `sources` may be NULL. */
void result_add_sources(struct nvmepower_result *draft, const json_t *sources);

/* -EINVAL if `path` is one of the result's sources, by any name. */
int result_spare_sources(struct nvmepower_context *context, const struct nvmepower_result *result,
                         const char *path);
