/* The sweep of idle gaps, beside the APST table that the drive was given. */
#include "report/section.h"

enum {
    MAX_TIMERS = 8,
};

static struct chart_series reads_of(struct sheet *sheet, const char *name, const json_t *samples)
{
    return series_of(name, CHART_POINTS,
                     sheet_numbers(sheet, field_value(samples, "idle_ms"), "", 1),
                     sheet_numbers(sheet, field_value(samples, "read_us"), "", 1e-3));
}

static void draw_sweep(struct sheet *sheet, const json_t *document, const json_t *sweep)
{
    struct chart_series series[] = {
        reads_of(sheet, "APST as programmed", field_value(sweep, "samples")),
        reads_of(sheet, "held awake", field_value(sweep, "twins")),
    };
    struct chart_rule timers[MAX_TIMERS];
    const json_t *state;
    size_t count = 0;

    if (!series[0].count)
        return;
    field_foreach (state, sweep, "programmed")
        if (count < MAX_TIMERS)
            timers[count++] =
                (struct chart_rule){sheet_text(sheet, "timer for PS%d", saved_ps(state, "ps")),
                                    field_number(state, "programmed_idle_ms"), true};

    struct chart_figure figure =
        sheet_frame(sheet, document,
                    sheet_text(sheet, "Reads after idle, %s", field_or_empty(sweep, "profile")),
                    "Each point is one read. A step up shows where the drive fell asleep.");
    figure.wide = !field_value(document, "sweeps.1");
    chart_xy(sheet_page(sheet), &(struct chart_xy){
                                    .figure = figure,
                                    .x = {"Idle time before the read", "ms", CHART_LOG, false},
                                    .y = {"Read latency", "ms", CHART_AUTO, true},
                                    .series = series,
                                    .series_count = COUNT_OF(series),
                                    .rules = timers,
                                    .rule_count = count,
                                });
}

/* The steps that were found, then the timers that no step answers. */
static json_t *timer_rows(const json_t *document)
{
    json_t *rows = json_array();
    const json_t *step, *sweep, *state;

    field_foreach (step, document, "steps")
        value_push(&rows, json_deep_copy(step));
    field_foreach (sweep, document, "sweeps")
        field_foreach (state, sweep, "programmed") {
            bool answered = false;

            field_foreach (step, document, "steps")
                answered |= saved_ps(step, "ps") == saved_ps(state, "ps") &&
                            field_is(step, "profile", field_text(sweep, "profile"));
            if (!answered && json_is_object(state))
                value_push(&rows, value_merge(json_pack("{ss}", "profile",
                                                        field_or_empty(sweep, "profile")),
                                              json_deep_copy(state)));
        }
    return rows;
}

static void write_sweeps(struct sheet *sheet, const json_t *document)
{
    static const struct field fields[] = {
        {"Profile", "profile", FIELD_TEXT, 0},
        {"State", "ps", FIELD_PS, 0},
        {"Programmed after (ms)", "programmed_idle_ms", FIELD_NUMBER, 0},
        {"Slept after (ms)", "idle_ms", FIELD_NUMBER, 0},
        {"Claimed exit (ms)", "claimed_exit_us", FIELD_NUMBER, 1e-3},
        {"Wake cost (ms)", "wake_us", FIELD_NUMBER, 1e-3},
        {"Status", "status", FIELD_VERDICT, 0},
    };
    json_t *rows = timer_rows(document);
    const json_t *sweep;

    sheet->out_of_memory |= !rows;
    field_foreach (sweep, document, "sweeps")
        draw_sweep(sheet, document, sweep);
    field_foreach (sweep, document, "sweeps")
        page_paragraph(sheet_page(sheet), "Profile %s: %s", field_or_empty(sweep, "profile"),
                       field_or_empty(sweep, "message"));
    sheet_table(sheet, rows, fields, COUNT_OF(fields));
    json_decref(rows);
}

void section_sweep(struct sheet *sheet)
{
    static const struct field entry_fields[] = {
        {"From", "from", FIELD_PS, 0},
        {"To", "to", FIELD_PS, 0},
        {"After idle (ms)", "idle_ms", FIELD_NUMBER, 0},
    };
    const json_t *document;

    foreach_document (document, sheet) {
        if (is_command(document, "sweep"))
            write_sweeps(sheet, document);
        if (starts_with(result_command(document), "apst ") && field_value(document, "entries.0")) {
            page_paragraph(sheet_page(sheet),
                           "The table of %s:", sheet_document_name(sheet, document));
            sheet_table(sheet, field_value(document, "entries"), entry_fields,
                        COUNT_OF(entry_fields));
        }
    }
}
