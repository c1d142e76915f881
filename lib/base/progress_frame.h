/* Shows the progress of one measurement as part of a longer run. */
#pragma once

#include "base/context.h"

struct progress_frame {
    const char *name;
    double before_s; /* estimates: of what is done, of this part, and of what follows */
    double own_s;
    double after_s;
};

/* `frame` must last until it is replaced; NULL ends it. */
void context_frame_progress(struct nvmepower_context *context, const struct progress_frame *frame);
