/* A quick reader for JSON as nvmepower saves it. jansson's own takes several times as long. */
#pragma once

#include "result/value.h"

/*
 * What json_loadb() gives, with every text escaped. `text[size]` must be '\0'. NULL for anything
 * wrong or unusual, which is left for jansson to read or to explain.
 */
json_t *parse_saved_json(const char *text, size_t size);
