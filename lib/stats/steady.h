/* The steady-state rule of SNIA's Performance Test Specification. */
#pragma once

#include "base/util.h"

enum {
    STEADY_WINDOW = 5, /* rounds */
    STEADY_MAX_ROUNDS = 25,
};

struct steady_window {
    double mean;
    double range_share; /* the highest less the lowest, over the mean; at most 0.2 if steady */
    double slope_share; /* the fitted line's rise or fall, over the mean; at most 0.1 if steady */
    bool steady;
};

/* A window with a NAN, or without a positive mean, is not steady and has NAN for its shares. */
struct steady_window steady_judge(const double values[STEADY_WINDOW]);
