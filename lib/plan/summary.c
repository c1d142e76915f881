#include "plan/summary.h"

#include <string.h>

#include "plan/summary_analyses.h"

static const struct analysis {
    const char *kind;
    json_t *(*summarise)(struct summary_source *source);
} analyses[] = {
    {"table", summarise_table},   {"depth", summarise_depth},
    {"mix", summarise_mix},       {"block-size", summarise_block_size},
    {"span", summarise_span},     {"rate", summarise_rate},
    {"states", summarise_states}, {"trim", summarise_trim},
    {"wear", summarise_wear},     {"replay", summarise_replay},
    {"fill", summarise_fill},     {"thermal", summarise_thermal},
    {"rounds", summarise_rounds}, {"saturation", summarise_saturation},
    {"act", summarise_act},       {"retention", summarise_retention},
};

static const struct analysis *find_analysis(const char *kind)
{
    for (size_t i = 0; kind && i < COUNT_OF(analyses); i++)
        if (strcmp(kind, analyses[i].kind) == 0)
            return &analyses[i];
    return NULL;
}

static json_t *summarise(const json_t *document, const json_t *part)
{
    const struct analysis *analysis = find_analysis(json_string_value(field(part, "analysis")));
    struct summary_source source = {document, part, summary_rows(document, part)};
    json_t *summary =
        analysis && json_array_size(source.rows) > 0 ? analysis->summarise(&source) : NULL;

    json_decref(source.rows);
    return summary ? summary : json_null();
}

void summary_update(json_t *document)
{
    json_t *part;
    size_t i;

    json_array_foreach (field(document, "parts"), i, part)
        json_object_set_new(part, "summary", summarise(document, part));
}

bool summary_is_known(const char *kind)
{
    return find_analysis(kind) != NULL;
}

bool summary_failed(const json_t *document)
{
    json_t *part;
    size_t i;

    json_array_foreach (field(document, "parts"), i, part)
        if (json_is_false(field(part, "summary.passed")))
            return true;
    return false;
}
