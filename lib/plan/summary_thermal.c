/* When, and how hot, a drive begins to throttle. */
#include <math.h>
#include <stdlib.h>

#include "plan/summary_analyses.h"
#include "plan/summary_heat.h"

#define LEAST_RATIO 1.05
#define LAST_SHARE 0.25
#define DIP_DEVIATIONS 4

struct finding {
    int throttled; /* 1, 0, or -1 for unknown */
    const char *reason;
};

/* The first level that the speed fell to with that judgement, or 0. */
static size_t first_fall(const struct curve *curve, enum heat heat)
{
    for (size_t i = 1; i < curve->levels.count; i++)
        if (curve->heat[i] == heat && curve->levels.value[i] < curve->levels.value[i - 1])
            return i;
    return 0;
}

/* The drive's own log counts throttling in the step. */
static bool is_logged(const struct curve *curve)
{
    return field_number(curve->step, "temperature.light_throttle_count") > 0 ||
           field_number(curve->step, "temperature.heavy_throttle_count") > 0;
}

/*
 * Throttling may begin with dips too short to be levels. Moves `start` back to the first slow
 * interval at the drive's limit, if there is one, and gives the level that it is in.
 */
static bool find_dip(const json_t *document, const struct curve *curve, struct position *start,
                     size_t *level)
{
    const struct levels *levels = &curve->levels;
    double share = fmin(1 - DIP_DEVIATIONS * levels->noise, 1 / LEAST_RATIO);

    for (size_t i = 0, within = 0; i < curve->count && curve->edge[i + 1].time_s < start->time_s;
         i++) {
        within += i == levels->first[within + 1];
        if (curve->mb_per_s[i] < share * levels->value[within] &&
            heat_at(curve->step, curve->edge[i].time_s) >= heat_lowest_limit_c(document) - 1) {
            *start = curve->edge[i];
            *level = within;
            return true;
        }
    }
    return false;
}

static struct finding find_throttling(const json_t *document, const struct curve *curve)
{
    double max_c = field_number(curve->step, "temperature.max_c");

    if (first_fall(curve, HEAT_YES) || is_logged(curve))
        return (struct finding){true, NULL};
    if (isnan(max_c) || first_fall(curve, HEAT_UNMEASURED))
        return (struct finding){-1, "no temperature was read"};
    if (curve->count < 2 * (size_t)LEVEL_MIN_POINTS)
        return (struct finding){-1, "the step is too short to show a fall in speed"};
    if (first_fall(curve, HEAT_MAYBE))
        return (struct finding){-1, "the speed fell while the drive was hot but at no limit that "
                                    "it names, so its write cache may have run out instead"};
    if (max_c >= heat_lowest_limit_c(document))
        return (struct finding){-1, "the drive reached its limit, but no fall in speed went with "
                                    "that; it may have been throttled from the start"};
    return (struct finding){false, NULL};
}

static json_t *describe_fall(const struct curve *curve, struct position start,
                             double before_mb_per_s, struct position end)
{
    return json_pack(
        "{so so so so so}", "time_s", value_real(start.time_s), "bytes", value_rounded(start.bytes),
        "temperature_c", value_real(heat_at(curve->step, start.time_s)), "before_mb_per_s",
        value_real(before_mb_per_s), "after_mb_per_s", value_real(speed_between(start, end)));
}

static json_t *describe_throttle(const json_t *document, const struct curve *curve)
{
    size_t level = first_fall(curve, HEAT_YES);
    struct position start = level ? curve_fall_start(curve, level) : curve->edge[curve->count];
    size_t dip_level = level ? level - 1 : 0;
    bool has_dip = (level || is_logged(curve)) && find_dip(document, curve, &start, &dip_level);

    if (!level && !has_dip)
        return json_null();
    return describe_fall(curve, start, curve->levels.value[dip_level], curve->edge[curve->count]);
}

static json_t *describe_other_fall(const struct curve *curve)
{
    for (size_t i = 1; i < curve->levels.count; i++)
        if (curve->heat[i] != HEAT_YES && curve->levels.value[i] < curve->levels.value[i - 1])
            return describe_fall(curve, curve_fall_start(curve, i), curve->levels.value[i - 1],
                                 curve_level_start(curve, i + 1));
    return json_null();
}

static json_t *describe_step(const json_t *document, const struct curve *curve)
{
    struct finding finding = find_throttling(document, curve);
    struct position end = curve->edge[curve->count];

    return json_pack(
        "{so ss? so so so so}", "throttled", value_flag(finding.throttled), "reason",
        finding.reason, "throttle", describe_throttle(document, curve), "other_fall",
        describe_other_fall(curve), "start_temperature_c",
        value_real(field_number(curve->step, "temperature.start_c")), "final_mb_per_s",
        value_real(speed_between(curve_at_time(curve, (1 - LAST_SHARE) * end.time_s), end)));
}

static json_t *thermal_keys(const struct summary_source *source, const json_t *row,
                            const json_t *step)
{
    struct curve *curve = curve_new(source->document, step, LEAST_RATIO);
    json_t *keys = curve ? describe_step(source->document, curve) : NULL;

    (void)row;
    free(curve);
    return keys;
}

/* The first that throttled, or else the first. */
static const json_t *telling_row(const json_t *rows)
{
    json_t *row;
    size_t i;

    json_array_foreach (rows, i, row)
        if (json_is_true(field(row, "throttled")))
            return row;
    return json_array_get(rows, 0);
}

static json_t *describe_limits(const json_t *document)
{
    return json_pack("{so so so}", "tmt1_c",
                     value_real(field_number(document, "drive_limits.tmt1_c")), "tmt2_c",
                     value_real(field_number(document, "drive_limits.tmt2_c")), "warning_c",
                     value_real(field_number(document, "drive_limits.warning_c")));
}

json_t *summarise_thermal(struct summary_source *source)
{
    if (!rows_extend(source, thermal_keys))
        return NULL;

    const json_t *step = step_of_row(source, telling_row(source->rows));
    struct curve *curve = curve_new(source->document, step, LEAST_RATIO);
    if (!curve)
        return NULL;

    json_t *own = json_pack("{so so}", "series", curve_describe(curve), "max_temperature_c",
                            value_real(field_number(step, "temperature.max_c")));
    own = value_merge(own, describe_step(source->document, curve));
    free(curve);
    return summary_of(source, "name", value_merge(own, describe_limits(source->document)));
}
