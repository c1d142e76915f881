/* Saving a result, or a report of one, without harming what is there. */
#pragma once

#include "base/context.h"

/* As nvmepower_result_save(), with its flags, for any text. */
int save_text(struct nvmepower_context *context, const char *text, const char *path,
              unsigned flags);
