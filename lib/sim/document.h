/* Finds a model's JSON, and merges it over its base. */
#pragma once

#include <jansson.h>

#include "base/context.h"

/* The caller owns `*document`, an object without "base". */
int sim_document_load(struct nvmepower_context *context, const char *name, const char *overrides,
                      json_t **document);
