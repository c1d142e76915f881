/* Runs a measurement under each idle profile that its settings ask for. */
#pragma once

#include "measure/run.h"

enum {
    MAX_PROFILES = 3,
};

/*
 * When this is called the link is as the profile says and run->link describes it. The profile's
 * APST table is run->profile_table, for the trials to use or not.
 */
typedef int profile_fn(struct run *run, void *data);

/*
 * After run_start(). Adds `profiles[]` to the document. A profile that the platform cannot reach
 * is reported there and not measured; it is an error if that leaves none.
 */
int run_each_profile(struct run *run, profile_fn *measure, void *data);

const char *profile_name(enum nvmepower_profile profile);
