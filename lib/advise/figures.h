/* The figures in saved results, under names that limits, comparisons and tables share. */
#pragma once

#include "result/group.h"

enum better {
    BETTER_LOWER,
    BETTER_HIGHER,
    BETTER_NEITHER,
};

struct metric {
    const char *name;  /* ends in its unit, such as "wake_median_us" */
    const char *title; /* "Median wake" */
    const char *unit;  /* "µs" */
    enum better better;
    const char *command; /* that measures it */
};

/* A number that is not known is NAN, and a text "". */
struct figure {
    const struct metric *metric;
    int ps;           /* or -1 */
    char profile[16]; /* the idle profile that it was measured under */
    char work[96];    /* the workload, such as "randread 4 KiB QD1", or a rule's id */

    double value;
    double low, high;   /* the 95% interval */
    double claim;       /* what the drive says of it, in the same unit */
    const char *reason; /* why there is no value; it lives as long as the document */

    /* For a quantile of raw samples: sorted, and in the same unit. Otherwise NULL. */
    double *samples;
    size_t sample_count;
    double quantile;

    const json_t *document;
};

/* Start from all zeros. */
struct figures {
    size_t count;
    struct figure *items;
};

/* NULL past the last, and for an unknown name. */
const struct metric *metric_at(size_t index);
const struct metric *metric_find(const char *name);

/* Adds every figure of the group, which must outlive them. Returns 0 or -ENOMEM. */
int figures_collect(const struct result_group *group, struct figures *figures);
void figures_release(struct figures *figures);

/* Whether two figures measure the same thing under the same profile. */
bool figure_matches(const struct figure *a, const struct figure *b);

/* Such as "Median wake, PS4, laptop". Returns `text`. */
char *figure_label(const struct figure *figure, char *text, size_t size);
