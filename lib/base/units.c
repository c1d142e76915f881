#include <nvmepower/text.h>

#include <ctype.h>
#include <string.h>

#include "base/util.h"

struct unit {
    const char *name;
    uint64_t scale;
};

/* Each list ends in a row without a name. */
static const struct unit time_units[] = {
    {"ns", 1},       {"us", NS_PER_US},      {"µs", NS_PER_US},      {"ms", NS_PER_MS},
    {"s", NS_PER_S}, {"min", 60 * NS_PER_S}, {"h", 3600 * NS_PER_S}, {0},
};

/* A bare letter is binary, as in fio and dd. "KB" is left out: people mean either by it. */
static const struct unit size_units[] = {
    {"B", 1},
    {"k", 1ULL << 10},
    {"K", 1ULL << 10},
    {"KiB", 1ULL << 10},
    {"kB", 1000},
    {"m", 1ULL << 20},
    {"M", 1ULL << 20},
    {"MiB", 1ULL << 20},
    {"MB", 1000000},
    {"g", 1ULL << 30},
    {"G", 1ULL << 30},
    {"GiB", 1ULL << 30},
    {"GB", 1000000000},
    {"t", 1ULL << 40},
    {"T", 1ULL << 40},
    {"TiB", 1ULL << 40},
    {"TB", 1000000000000},
    {0},
};

static uint64_t find_scale(const struct unit *unit, const char *name)
{
    while (unit->name && strcmp(name, unit->name) != 0)
        unit++;
    return unit->scale;
}

/* The digits after the point, from the last. -EINVAL unless they come to a whole number. */
static int scale_fraction(const char *first, const char *end, uint64_t scale, uint64_t *fraction)
{
    *fraction = 0;
    while (end-- > first) {
        uint64_t tenfold = *fraction + (uint64_t)(*end - '0') * scale;

        if (*end == '.' || tenfold % 10 != 0)
            return -EINVAL;
        *fraction = tenfold / 10;
    }
    return 0;
}

/* Digits are read one by one: strtod would follow the caller's locale, and round. */
static int parse_quantity(const char *text, const struct unit *units, uint64_t default_scale,
                          uint64_t *quantity)
{
    const char *suffix = text + strspn(text, "0123456789.");
    uint64_t scale = *suffix ? find_scale(units, suffix + (*suffix == ' ')) : default_scale;
    uint64_t total = 0;
    uint64_t fraction;

    if (!scale || !isdigit((unsigned char)text[*text == '.']))
        return -EINVAL;
    for (; isdigit((unsigned char)*text); text++)
        if (__builtin_mul_overflow(total, 10, &total) ||
            __builtin_add_overflow(total, (uint64_t)(*text - '0') * scale, &total))
            return -ERANGE;
    if (scale_fraction(text + (*text == '.'), suffix, scale, &fraction) < 0)
        return -EINVAL;
    if (__builtin_add_overflow(total, fraction, &total))
        return -ERANGE;
    *quantity = total;
    return 0;
}

int nvmepower_parse_duration_ns(const char *text, uint64_t default_unit_ns, uint64_t *duration_ns)
{
    return parse_quantity(text, time_units, default_unit_ns, duration_ns);
}

int nvmepower_parse_size_bytes(const char *text, uint64_t *size_bytes)
{
    return parse_quantity(text, size_units, 1, size_bytes);
}
