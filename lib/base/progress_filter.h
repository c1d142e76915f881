/* Lets a run of many measurements turn the progress of each into that of the whole. */
#pragma once

#include "base/context.h"

/* The arguments of nvmepower_progress_fn. */
struct progress_report {
    const char *step;
    double fraction;
    double remaining_s;
};

typedef void progress_filter_fn(void *data, struct progress_report *report);

/* NULL ends it. */
void context_filter_progress(struct nvmepower_context *context, progress_filter_fn *filter,
                             void *data);
