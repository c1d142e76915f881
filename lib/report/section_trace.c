/* Power against time, with the phases of the run. */
#include "report/section.h"

static const char *phase_label(struct sheet *sheet, const json_t *phase)
{
    const char *kind = field_or_empty(phase, "kind");

    if (strstr(kind, "-cycles"))
        return "sleep and wake";
    if (strcmp(kind, "profile-idle") == 0)
        return either_text(field_text(phase, "profile"), "idle profile");
    if (strcmp(kind, "forced-idle") == 0)
        return sheet_text(sheet, "PS%d", saved_ps(phase, "ps"));
    if (saved_ps(phase, "ps") < 0)
        return kind;
    return sheet_text(sheet, "%s PS%d", kind, saved_ps(phase, "ps"));
}

/* A run has phases; a log that was matched with fio has only steps. */
static void add_phases(struct sheet *sheet, const json_t *document, struct chart_xy *chart)
{
    bool of_run = field_value(document, "phases.0");
    const json_t *list = field_value(document, of_run ? "phases" : "steps"), *item;
    struct chart_phase *phases = sheet_allocate(sheet, json_array_size(list), sizeof(*phases));

    chart->phases = phases;
    if (!phases)
        return;
    field_foreach (item, list, "") {
        double from = field_number(item, "start_s");
        const char *label = of_run ? phase_label(sheet, item) : field_or_empty(item, "name");
        size_t count = chart->phase_count;

        /* Dozens of short cycles make one stretch. */
        if (!count || !strstr(field_or_empty(item, "kind"), "-cycles") ||
            strcmp(phases[count - 1].label, label) != 0)
            phases[chart->phase_count++] = (struct chart_phase){.label = label, .from = from};
        phases[chart->phase_count - 1].to =
            of_run ? field_number(item, "end_s") : from + field_number(item, "duration_s");
    }
}

static struct chart_series envelope_of(struct sheet *sheet, const json_t *trace, double *peak_w)
{
    struct numbers mean = sheet_numbers(sheet, field_value(trace, "mean_w"), "", 1);
    struct numbers low = sheet_numbers(sheet, field_value(trace, "min_w"), "", 1);
    struct numbers high = sheet_numbers(sheet, field_value(trace, "max_w"), "", 1);
    struct numbers times = sheet_numbers(sheet, field_value(trace, "mean_w"), "", 1);
    struct chart_series series = series_of("mean, lowest to highest", CHART_ENVELOPE, times, mean);
    double start_s = field_number(trace, "start_s"), step_s = field_number(trace, "step_s");

    series.count = mean.any ? MIN(series.count, MIN(low.count, high.count)) : 0;
    series.low = low.values;
    series.high = high.values;
    *peak_w = NAN;
    for (size_t i = 0; i < series.count; i++) {
        times.values[i] = start_s + ((double)i + 0.5) * step_s;
        *peak_w = fmax(*peak_w, high.values[i]);
    }
    return series;
}

static void draw_trace(struct sheet *sheet, const json_t *document)
{
    double peak_w;
    struct chart_series series = envelope_of(sheet, field_value(document, "power_trace"), &peak_w);
    bool whole_system = meters_whole_system(document);
    const char *title =
        is_command(document, "energy")
            ? sheet_text(sheet, "Power in %s", field_or_empty(document, "source.name"))
            : sheet_text(sheet, "Power during %s", sheet_document_name(sheet, document));
    const char *caption =
        sheet_text(sheet, "The band reaches every sample; the highest is %s.%s",
                   sheet_quantity(sheet, peak_w, "W"),
                   whole_system ? " The meter measures the whole system, not the drive." : "");
    struct chart_xy chart = {
        .figure = sheet_frame(sheet, document, title, caption),
        .x = {"Time", "s", CHART_LINEAR, false},
        .y = {whole_system ? "Whole system's power" : "Power", "W", CHART_AUTO, true},
        .series = &series,
        .series_count = 1,
    };

    if (!series.count)
        return;
    chart.figure.wide = true;
    add_phases(sheet, document, &chart);
    chart_xy(sheet_page(sheet), &chart);
}

static void write_log(struct sheet *sheet, const json_t *document)
{
    static const struct field facts[] = {
        {"Samples", "samples", FIELD_NUMBER, 0},
        {"Duration (s)", "duration_s", FIELD_NUMBER, 0},
        {"Worst second (W)", "worst_1s.mean_power_w", FIELD_NUMBER, 0},
        {"Worst 100 µs (W)", "worst_100us.mean_power_w", FIELD_NUMBER, 0},
        {"Gaps", "gap_count", FIELD_NUMBER, 0},
    };
    static const struct field rails[] = {
        {"Rail", "name", FIELD_TEXT, 0},
        {"In the total", "in_total", FIELD_FLAG, 0},
        {"Mean (W)", "mean_power_w", FIELD_NUMBER, 0},
        {"Highest (W)", "max_power_w", FIELD_NUMBER, 0},
        {"Energy (J)", "energy_j", FIELD_NUMBER, 0},
    };

    sheet_facts(sheet, document, facts, COUNT_OF(facts));
    sheet_table(sheet, field_value(document, "rails"), rails, COUNT_OF(rails));
}

/* These hold the CPUs awake and cycle the drive, so their power says little. */
static bool measures_latency(const json_t *document)
{
    return field_flag(document, "settings.cpus_held_awake");
}

void section_trace(struct sheet *sheet)
{
    const json_t *document;
    bool has_better = false;

    foreach_document (document, sheet)
        has_better |= field_value(document, "power_trace") && !measures_latency(document);
    foreach_document (document, sheet) {
        if (!has_better || !measures_latency(document))
            draw_trace(sheet, document);
        if (is_command(document, "energy") || is_command(document, "meter record"))
            write_log(sheet, document);
    }
}
