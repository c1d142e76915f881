#include <nvmepower/text.h>

#include <ctype.h>
#include <string.h>

#include "base/util.h"

static uint64_t unit_ns(const char *name)
{
    static const struct {
        const char *name;
        uint64_t ns;
    } units[] = {
        {"ns", 1},       {"us", NS_PER_US},      {"µs", NS_PER_US},      {"ms", NS_PER_MS},
        {"s", NS_PER_S}, {"min", 60 * NS_PER_S}, {"h", 3600 * NS_PER_S},
    };

    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcmp(name, units[i].name) == 0)
            return units[i].ns;
    return 0;
}

/* Digits are read one by one: strtod would follow the caller's locale, and round. */
int nvmepower_parse_duration_ns(const char *text, uint64_t default_unit_ns, uint64_t *duration_ns)
{
    const char *suffix = text + strspn(text, "0123456789.");
    uint64_t scale_ns = *suffix ? unit_ns(suffix + (*suffix == ' ')) : default_unit_ns;
    uint64_t total_ns = 0;

    if (!scale_ns || !isdigit((unsigned char)text[*text == '.']))
        return -EINVAL;
    for (; isdigit((unsigned char)*text); text++)
        if (__builtin_mul_overflow(total_ns, 10, &total_ns) ||
            __builtin_add_overflow(total_ns, (uint64_t)(*text - '0') * scale_ns, &total_ns))
            return -ERANGE;
    for (text += *text == '.'; text < suffix; text++) {
        bool finer_than_ns = scale_ns % 10 != 0;

        scale_ns = finer_than_ns ? 1 : scale_ns / 10;
        if (*text == '.' || (finer_than_ns && *text != '0'))
            return -EINVAL;
        if (__builtin_add_overflow(total_ns, (uint64_t)(*text - '0') * scale_ns, &total_ns))
            return -ERANGE;
    }
    *duration_ns = total_ns;
    return 0;
}
