/* Single workloads: bench, replay, prepare, and fio's jobs matched with a log. */
#include "report/section.h"

static void draw_speed(struct sheet *sheet, const json_t *document, const json_t *step,
                       const char *name)
{
    struct chart_series series =
        series_of(NULL, CHART_LINE, sheet_numbers(sheet, field_value(step, "series.time_s"), "", 1),
                  sheet_numbers(sheet, field_value(step, "series.mb_per_s"), "", 1));

    series.no_markers = true;
    if (series.count < 2)
        return;
    chart_xy(
        sheet_page(sheet),
        &(struct chart_xy){
            .figure = sheet_frame(sheet, document, sheet_text(sheet, "Speed of %s", name), NULL),
            .x = {"Time", "s", CHART_LINEAR, true},
            .y = {"Throughput", "MB/s", CHART_LINEAR, true},
            .series = &series,
            .series_count = 1,
        });
}

/* At a bin's lower edge, the share of I/Os that took as long or longer is known exactly. */
static void draw_tail(struct sheet *sheet, const json_t *document, const json_t *step,
                      const char *name)
{
    const json_t *histogram = field_value(step, "latency_histogram");
    struct numbers shares = sheet_numbers(sheet, field_value(histogram, "counts"), "", 1);
    struct chart_series series = series_of(
        NULL, CHART_LINE, sheet_numbers(sheet, field_value(histogram, "edges_us"), "", 1), shares);
    double total = 0;

    for (size_t i = shares.count; i-- > 0;) {
        total += shares.values[i];
        shares.values[i] = total;
    }
    if (!series.count || !(total > 0))
        return;
    for (size_t i = 0; i < shares.count; i++)
        shares.values[i] *= 100 / total;
    chart_xy(
        sheet_page(sheet),
        &(struct chart_xy){
            .figure = sheet_frame(sheet, document, sheet_text(sheet, "Latency of %s", name), NULL),
            .x = {"Latency", "µs", CHART_AUTO, false},
            .y = {"I/Os this slow or slower", "%", CHART_LOG, false},
            .series = &series,
            .series_count = 1,
        });
}

/* As the figures name it, which is more exact than the step's own name. */
static const char *work_name(struct sheet *sheet, const json_t *document, const json_t *step)
{
    if (!field_value(document, "steps.1"))
        for (size_t i = 0; i < sheet->figures.count; i++)
            if (sheet->figures.items[i].document == document && *sheet->figures.items[i].work)
                return sheet_figure_place(sheet, &sheet->figures.items[i]);
    return field_or_empty(step, "name");
}

static bool is_load(const json_t *document)
{
    return is_command(document, "bench") || is_command(document, "replay") ||
           is_command(document, "prepare") || is_command(document, "energy");
}

void section_load(struct sheet *sheet)
{
    static const struct field fields[] = {
        {"Workload", "name", FIELD_TEXT, 0},
        {"Time (s)", "duration_s", FIELD_NUMBER, 0},
        {"MB/s", "mb_per_s", FIELD_NUMBER, 0},
        {"IOPS", "iops", FIELD_NUMBER, 0},
        {"Median (µs)", "latency_us.median", FIELD_NUMBER, 0},
        {"p99 (µs)", "latency_us.p99", FIELD_NUMBER, 0},
        {"Slowest (µs)", "latency_us.max", FIELD_NUMBER, 0},
        {"Power (W)", "mean_power_w", FIELD_NUMBER, 0},
        {"MB/s/W", "mb_per_s_per_w", FIELD_NUMBER, 0},
    };
    const json_t *document, *step;
    json_t *rows = json_array();

    foreach_document (document, sheet)
        field_foreach (step, is_load(document) ? document : NULL, "steps") {
            const char *name = work_name(sheet, document, step);

            draw_speed(sheet, document, step, name);
            draw_tail(sheet, document, step, name);
            if (json_is_object(step))
                value_push(&rows,
                           value_merge(json_copy((json_t *)step), json_pack("{ss}", "name", name)));
        }
    sheet->out_of_memory |= !rows;
    sheet_table(sheet, rows, fields, COUNT_OF(fields));
    json_decref(rows);
    foreach_document (document, sheet)
        if (is_load(document) && field_value(document, "steps.0") && meters_whole_system(document))
            page_note(sheet_page(sheet),
                      "The power of %s is that of the whole system, not the drive.",
                      sheet_document_name(sheet, document));
}
