/* What keeps the drive awake, from watch, and the policies that tune compared. */
#include "report/section.h"

static void draw_gaps(struct sheet *sheet, const json_t *document)
{
    struct numbers gaps = sheet_numbers(sheet, field_value(document, "gaps.idle_us"), "", 1e-3);
    struct chart_samples set = {NULL, gaps.values, gaps.count};

    if (gaps.any)
        chart_distribution(
            sheet_page(sheet),
            &(struct chart_distribution){
                .figure = sheet_frame(sheet, document, "Idle gaps",
                                      "The drive can sleep only in gaps longer than its APST "
                                      "timer. The shortest gaps are left out."),
                .x = {"Gap", "ms", CHART_LOG, false},
                .shape = CHART_CDF,
                .sets = &set,
                .set_count = 1,
            });
}

static void write_watch(struct sheet *sheet, const json_t *document)
{
    static const struct field facts[] = {
        {"Watched for (s)", "duration_s", FIELD_NUMBER, 0},
        {"Commands", "commands", FIELD_NUMBER, 0},
        {"Wakes", "wakes", FIELD_NUMBER, 0},
    };
    static const struct field sources[] = {
        {"Sender", "name", FIELD_TEXT, 0},          {"Command", "what", FIELD_TEXT, 0},
        {"Count", "count", FIELD_NUMBER, 0},        {"Wakes", "wakes", FIELD_NUMBER, 0},
        {"Every (s)", "period_s", FIELD_NUMBER, 0},
    };
    static const struct field states[] = {
        {"Estimated state", "name", FIELD_TEXT, 0},
        {"After idle (ms)", "after_idle_ms", FIELD_NUMBER, 0},
        {"Share of the time (%)", "fraction", FIELD_NUMBER, 100},
    };

    page_paragraph(sheet_page(sheet), "What sent commands to the drive while it was watched:");
    sheet_facts(sheet, document, facts, COUNT_OF(facts));
    sheet_table(sheet, field_value(document, "sources"), sources, COUNT_OF(sources));
    sheet_table(sheet, field_value(document, "estimate.states"), states, COUNT_OF(states));
    draw_gaps(sheet, document);
}

static void draw_policies(struct sheet *sheet, const json_t *document, const char *key,
                          const char *title, struct chart_axis axis)
{
    const json_t *policies = field_value(document, "policies");
    struct numbers values = sheet_numbers(sheet, policies, key, 1);
    struct chart_row *rows = sheet_allocate(sheet, values.count, sizeof(*rows));

    if (!rows || !values.any)
        return;
    for (size_t i = 0; i < values.count; i++)
        rows[i] = (struct chart_row){.label = field_or_empty(json_array_get(policies, i), "name"),
                                     .value = values.values[i]};
    chart_rows(sheet_page(sheet),
               &(struct chart_rows){.figure = sheet_frame(sheet, document, title, NULL),
                                    .axis = axis,
                                    .bars = true,
                                    .rows = rows,
                                    .row_count = values.count});
}

static void write_tune(struct sheet *sheet, const json_t *document)
{
    static const struct field facts[] = {
        {"Idle gaps from", "gaps.name", FIELD_TEXT, 0},
        {"Powers are", "costs.power_basis", FIELD_TEXT, 0},
        {"Latencies are", "costs.latency_basis", FIELD_TEXT, 0},
        {"Battery time", "battery.note", FIELD_TEXT, 0},
        {"Advice on AC", "advice.ac.module_options", FIELD_TEXT, 0},
        {"Advice on battery", "advice.battery.module_options", FIELD_TEXT, 0},
    };
    static const struct field fields[] = {
        {"Policy", "name", FIELD_TEXT, 0},
        {"Mean power (W)", "mean_power_w", FIELD_NUMBER, 0},
        {"Wakes an hour", "wakes_per_hour", FIELD_NUMBER, 0},
        {"Worst wait (ms)", "worst_wait_us", FIELD_NUMBER, 1e-3},
        {"Waiting an hour (s)", "hourly_wait_s", FIELD_NUMBER, 0},
        {"Battery gain (min)", "battery_gain_min", FIELD_NUMBER, 0},
    };

    page_paragraph(sheet_page(sheet), "These are predictions, not measurements.%s",
                   field_flag(document, "synthetic") ? " The idle gaps are made up." : "");
    draw_policies(sheet, document, "mean_power_w", "Predicted power",
                  (struct chart_axis){"Mean power", "W", CHART_AUTO, true});
    draw_policies(sheet, document, "hourly_wait_s", "Predicted waiting",
                  (struct chart_axis){"Waiting for wakes", "s an hour", CHART_LINEAR, true});
    sheet_table(sheet, field_value(document, "policies"), fields, COUNT_OF(fields));
    sheet_facts(sheet, document, facts, COUNT_OF(facts));
}

void section_policy(struct sheet *sheet)
{
    const json_t *document;

    foreach_document (document, sheet) {
        if (is_command(document, "watch"))
            write_watch(sheet, document);
        if (is_command(document, "tune"))
            write_tune(sheet, document);
    }
}
