#include "meter/live/source.h"
#include "result/value.h"

const struct live_source *const live_sources[] = {
    &qis_source,     &scpi_source,  &sigrok_source,  &hwmon_source,    &iio_source, &rapl_source,
    &battery_source, &drive_source, &command_source, &built_in_source, NULL,
};

void live_offer(json_t **found, const struct live_source *source, const char *spec,
                const char *description, const char *problem)
{
    value_push(found, json_pack("{so ss so sb so}", "spec", value_text(spec), "kind", source->kind,
                                "description", value_text(description), "whole_system",
                                source->whole_system, "problem", value_text(problem)));
}

json_t *live_meter_list(struct os *os)
{
    json_t *kinds = json_array();
    json_t *found = json_array();

    for (const struct live_source *const *row = live_sources; *row; row++) {
        const struct live_source *source = *row;

        value_push(&kinds,
                   json_pack("{ss ss ss so sb}", "kind", source->kind, "syntax", source->syntax,
                             "description", source->summary, "settings", value_text(source->keys),
                             "whole_system", source->whole_system));
        if (source->find)
            source->find(os, &found);
    }
    return json_pack("{so so}", "kinds", kinds, "sources", found);
}

bool live_meter_is_whole_system(const char *spec)
{
    struct nvmepower_context *scratch = nvmepower_context_new();
    struct live_spec parsed;
    bool whole = scratch && spec_parse(scratch, spec, &parsed) == 0 && parsed.whole_system;

    nvmepower_context_free(scratch);
    return whole;
}
