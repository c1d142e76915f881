/* What was taken from a pipe only to see what it holds. */
#pragma once

#include "base/context.h"

/* The bytes, as a string, by the path of their pipe. NULL when out of memory. */
json_t *context_unread(struct nvmepower_context *context);
