/* Quirk files: the built-in one and those of the data directory. */
#pragma once

#include "base/context.h"

/*
 * Every file, validated, in an array that the caller releases. An added one gains the key `path`.
 * One bad file fails them all: the quirk that it holds may be what keeps a drive from hanging.
 */
int quirks_files_load(struct nvmepower_context *context, json_t **files);
