#include "meter/log_math.h"

#include <string.h>

#include "meter/sniff_number.h"

typedef double pair __attribute__((vector_size(16)));
typedef int64_t pair_mask __attribute__((vector_size(16)));

static pair load(const double *values)
{
    pair loaded;

    memcpy(&loaded, values, sizeof(loaded));
    return loaded;
}

static void store(double *values, pair stored)
{
    memcpy(values, &stored, sizeof(stored));
}

bool column_scale(double *values, size_t count, double scale)
{
    pair low = {0}, high = {0};
    size_t i = 0;

    for (; i + 4 <= count; i += 4) {
        pair a = load(values + i), b = load(values + i + 2);

        low += a * a;
        high += b * b;
        store(values + i, a * scale);
        store(values + i + 2, b * scale);
    }

    double squares = low[0] + low[1] + high[0] + high[1];

    for (; i < count; i++) {
        squares += values[i] * values[i];
        values[i] *= scale;
    }
    return squares < INVALID_FLOOR * INVALID_FLOOR;
}

bool column_rises(const double *values, size_t count)
{
    pair_mask rising = {-1, -1};
    size_t i = 0;

    for (; i + 2 < count; i += 2)
        rising &= (pair_mask)(load(values + i) < load(values + i + 1));
    return rising[0] && rising[1] && (i + 1 >= count || values[i] < values[i + 1]);
}

void column_offset(double *values, size_t count, double offset)
{
    for (size_t i = 0; i + 2 <= count; i += 2)
        store(values + i, load(values + i) + offset);
    if (count % 2)
        values[count - 1] += offset;
}

void column_add(double *result, const double *left, const double *right, size_t count)
{
    for (size_t i = 0; i + 2 <= count; i += 2)
        store(result + i, load(left + i) + load(right + i));
    if (count % 2)
        result[count - 1] = left[count - 1] + right[count - 1];
}

void column_multiply(double *result, const double *left, const double *right, size_t count)
{
    for (size_t i = 0; i + 2 <= count; i += 2)
        store(result + i, load(left + i) * load(right + i));
    if (count % 2)
        result[count - 1] = left[count - 1] * right[count - 1];
}

void column_times(double *result, const double *values, double factor, size_t count)
{
    for (size_t i = 0; i + 2 <= count; i += 2)
        store(result + i, load(values + i) * factor);
    if (count % 2)
        result[count - 1] = values[count - 1] * factor;
}
