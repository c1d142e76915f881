/* Reading an idle run's document. It may come from a file, so any key may be missing or wrong. */
#pragma once

#include <math.h>
#include <string.h>

#include "result/value.h"

#define PHASE_FORCED_IDLE "forced-idle"
#define PHASE_PROFILE_IDLE "profile-idle"
/* The state that the drive wakes into, where that is not among those asked for. */
#define PHASE_AWAKE_IDLE "awake-idle"
#define PHASE_SLEEP_CYCLES "sleep-cycles"
#define PHASE_AWAKE_CYCLES "awake-cycles"

/* NAN unless it is a number. */
static inline double number_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);

    return json_is_number(value) ? json_number_value(value) : NAN;
}

static inline bool flag_at(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

static inline bool text_is(const json_t *object, const char *key, const char *text)
{
    const char *value = json_string_value(json_object_get(object, key));

    return value && strcmp(value, text) == 0;
}

/* Half the interval of an idle phase's power. */
static inline double power_margin_w(const json_t *phase)
{
    return (number_at(phase, "power_ci_high_w") - number_at(phase, "power_ci_low_w")) / 2;
}
