#include "stats/steady.h"

#include <math.h>

#define MAX_RANGE_SHARE 0.2
#define MAX_SLOPE_SHARE 0.1

struct steady_window steady_judge(const double values[STEADY_WINDOW])
{
    double sum = 0, moment = 0, squares = 0, lowest = INFINITY, highest = -INFINITY;

    for (int i = 0; i < STEADY_WINDOW; i++) {
        double from_middle = i - (STEADY_WINDOW - 1) / 2.0;

        sum += values[i];
        moment += from_middle * values[i];
        squares += from_middle * from_middle;
        lowest = fmin(lowest, values[i]);
        highest = fmax(highest, values[i]);
    }

    struct steady_window window = {sum / STEADY_WINDOW, NAN, NAN, false};
    if (window.mean > 0) {
        window.range_share = (highest - lowest) / window.mean;
        window.slope_share = fabs(moment / squares) * (STEADY_WINDOW - 1) / window.mean;
        window.steady =
            window.range_share <= MAX_RANGE_SHARE && window.slope_share <= MAX_SLOPE_SHARE;
    }
    return window;
}
