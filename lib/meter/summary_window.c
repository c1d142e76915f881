#include "meter/summary_window.h"

#include <math.h>

enum {
    MIN_STEPS_IN_WINDOW = 2,
    /* Faster samples are thinned, which places the window to about a thousandth of its length. */
    ENOUGH_POINTS = WINDOW_POINTS / 4,
};

void window_init(struct worst_window *window, double length_s)
{
    window->length_s = length_s;
    window->energy_j = -INFINITY;
    window->start_s = window->end_s = NAN;
}

static inline struct window_point *point(struct worst_window *window, size_t number)
{
    return &window->points[number % WINDOW_POINTS];
}

static double energy_at(struct window_point left, struct window_point right, double time_s)
{
    double share = (time_s - left.time_s) / (right.time_s - left.time_s);

    return left.energy_j + share * (right.energy_j - left.energy_j);
}

static void consider(struct worst_window *window, double start_s, double energy_j)
{
    if (energy_j > window->energy_j) {
        window->energy_j = energy_j;
        window->start_s = start_s;
    }
}

/* Tries the windows that start between two points, and end between two later ones. */
static void try_windows(struct worst_window *window, size_t left, size_t last)
{
    struct window_point a = *point(window, left), b = *point(window, left + 1);
    struct window_point c = *point(window, last - 1), d = *point(window, last);
    double starts_s[] = {MAX(a.time_s, c.time_s - window->length_s),
                         MIN(b.time_s, d.time_s - window->length_s)};

    for (size_t i = 0; i < COUNT_OF(starts_s); i++)
        consider(window, starts_s[i],
                 energy_at(c, d, starts_s[i] + window->length_s) - energy_at(a, b, starts_s[i]));
}

static void slide(struct worst_window *window, const struct stretch *stretch, size_t stride)
{
    /* The allowance lets a log of exactly one window's length hold one. */
    const double length_s = window->length_s * (1 - 1e-9);
    /* This spacing bounds the points in a window, whatever the timestamps. */
    const double spacing_s = length_s / (WINDOW_POINTS - 8), total_j = window->total_j;
    const double *time_s = stretch->samples.time_s;
    const size_t steps = stretch->steps;
    size_t oldest = window->oldest, next = window->next;
    struct window_point before = *point(window, next - 1);

    for (size_t i = (steps - 1) % stride + 1; i <= steps; i += stride) {
        struct window_point now = {time_s[i], total_j + stretch->energy_j[i]};
        double start_s = now.time_s - length_s, most_j = MAX(now.energy_j, before.energy_j);

        if (now.time_s - before.time_s < spacing_s)
            continue;
        *point(window, next) = before = now;
        while (oldest < next && point(window, oldest)->time_s <= start_s) {
            const struct window_point *left = point(window, oldest);
            const struct window_point *right = point(window, oldest + 1);

            if (most_j - MIN(left->energy_j, right->energy_j) > window->energy_j)
                try_windows(window, oldest, next);
            if (right->time_s > start_s)
                break;
            oldest++;
        }
        next++;
    }
    window->oldest = oldest;
    window->next = next;
}

void window_add(struct worst_window *window, const struct stretch *stretch)
{
    const double *time_s = stretch->samples.time_s;

    if (stretch->usual_step_s * MIN_STEPS_IN_WINDOW > window->length_s * 1.02)
        window->too_slow = true;
    if (window->too_slow)
        return;
    if (time_s[0] != window->end_s) {
        window->total_j = 0;
        window->oldest = 0;
        window->next = 1;
        window->points[0] = (struct window_point){time_s[0], 0};
    }
    double stride = window->length_s / ENOUGH_POINTS / stretch->longest_step_s;

    slide(window, stretch, (size_t)fmax(1, fmin(stride, BLOCK_STEPS)));
    window->total_j += stretch->energy_j[stretch->steps];
    window->end_s = time_s[stretch->steps];
}

double window_mean_w(const struct worst_window *window)
{
    return window->too_slow || isnan(window->start_s) ? NAN : window->energy_j / window->length_s;
}
