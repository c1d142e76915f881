#include "stats/student.h"

#include <math.h>

enum {
    MAX_TERMS = 400,
    BISECTIONS = 40,
};

/* lgamma() itself writes to a global. */
static double log_gamma(double value)
{
    int sign;

    return lgamma_r(value, &sign);
}

/* The regularised incomplete beta function by its continued fraction, which needs a small `x`. */
static double beta_share(double x, double a, double b)
{
    double upper = 1, lower = 1 / (1 - (a + b) * x / (a + 1)), fraction = lower;

    for (int term = 2; term < MAX_TERMS; term++) {
        double m = floor(term / 2.0);
        double part = term % 2 ? -(a + m) * (a + b + m) : m * (b - m);

        part *= x / ((a + term - 1) * (a + term));
        lower = 1 / (1 + part * lower);
        upper = 1 + part / upper;
        fraction *= upper * lower;
        if (fabs(upper * lower - 1) < 1e-12)
            break;
    }
    return exp(a * log(x) + b * log1p(-x) + log_gamma(a + b) - log_gamma(a) - log_gamma(b)) *
           fraction / a;
}

static double chance_beyond(double t, double freedom)
{
    if (isinf(freedom))
        return erfc(t / M_SQRT2);

    double a = freedom / 2, x = freedom / (freedom + t * t);
    return x < (a + 1) / (a + 2.5) ? beta_share(x, a, 0.5) : 1 - beta_share(1 - x, 0.5, a);
}

double student_critical(double miss, double freedom)
{
    double low = 1e-3, high = 1e12;

    for (int i = 0; i < BISECTIONS; i++) {
        double middle = sqrt(low * high);

        if (chance_beyond(middle, freedom) > miss)
            low = middle;
        else
            high = middle;
    }
    return high;
}
