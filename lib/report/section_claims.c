/* Measured figures beside the drive's claims, and the table of all the other figures. */
#include "report/section.h"

static const struct comparison {
    const char *metric, *other_metric;
    const char *names[2];
    const char *title, *axis, *unit;
    double factor;
    const char *caption;
} comparisons[] = {
    {"wake_median_us",
     "wake_p99_us",
     {"median", "p99"},
     "Time to wake",
     "Wake cost",
     "ms",
     1e-3,
     "What a read pays for finding the drive asleep. The claim includes the link's exit time."},
    {"idle_power_w",
     "profile_idle_power_w",
     {"state held", "left to APST"},
     "Idle power",
     "Settled power",
     "W",
     1,
     "The claim is the state's maximum power, under any load."},
};

static bool is_metric(const struct figure *figure, const char *name)
{
    return strcmp(figure->metric->name, name) == 0;
}

static void draw_comparison(struct sheet *sheet, const struct comparison *comparison)
{
    struct chart_row *rows = sheet_allocate(sheet, sheet->figures.count, sizeof(*rows));
    double factor = comparison->factor;
    size_t count = 0, group_count = 1;

    for (size_t i = 0; rows && i < sheet->figures.count; i++) {
        const struct figure *figure = &sheet->figures.items[i];
        bool is_other = is_metric(figure, comparison->other_metric);

        if ((!is_other && !is_metric(figure, comparison->metric)) || isnan(figure->value))
            continue;
        group_count = is_other ? 2 : group_count;
        rows[count++] = (struct chart_row){sheet_figure_place(sheet, figure),
                                           figure->value * factor,
                                           figure->low * factor,
                                           figure->high * factor,
                                           figure->claim * factor,
                                           is_other};
    }
    if (count)
        chart_rows(sheet_page(sheet),
                   &(struct chart_rows){
                       .figure = sheet_frame(sheet, NULL, comparison->title, comparison->caption),
                       .axis = {comparison->axis, comparison->unit, CHART_AUTO, true},
                       .rows = rows,
                       .row_count = count,
                       .group_names = comparison->names,
                       .group_count = group_count,
                       .claim_name = "claimed",
                   });
}

static void write_figure(struct sheet *sheet, const struct figure *figure, bool with_remarks)
{
    const char *unit = figure->metric->unit, *place = sheet_figure_place(sheet, figure);
    struct page *page = sheet->page;

    page_cell(page, "%s%s%s", figure->metric->title, *place ? ", " : "", place);
    page_cell(page, "%s", sheet_quantity(sheet, figure->value, unit));
    page_cell(page, "%s", sheet_interval(sheet, figure->low, figure->high, unit));
    page_cell(page, "%s", sheet_quantity(sheet, figure->claim, unit));
    cell_verdict(page, figure->verdict);
    if (with_remarks)
        page_cell(page, "%s", either_text(figure->reason, either_text(figure->note, "")));
}

static void write_figures(struct sheet *sheet, bool (*wanted)(const struct figure *))
{
    static const struct page_column columns[] = {
        {"Figure", false}, {"Value", true},    {"95% interval", true},
        {"Claimed", true}, {"Verdict", false}, {"Remark", false},
    };
    const struct figure *figures = sheet->figures.items;
    bool any = false, with_remarks = false;

    for (size_t i = 0; i < sheet->figures.count; i++)
        if (wanted(&figures[i])) {
            any = true;
            with_remarks |= figures[i].reason || figures[i].note;
        }
    if (!any)
        return;
    page_table(sheet_page(sheet), columns, COUNT_OF(columns) - !with_remarks);
    for (size_t i = 0; i < sheet->figures.count; i++)
        if (wanted(&figures[i]))
            write_figure(sheet, &figures[i], with_remarks);
}

static bool is_compared(const struct figure *figure)
{
    for (size_t i = 0; i < COUNT_OF(comparisons); i++)
        if (is_metric(figure, comparisons[i].metric) ||
            is_metric(figure, comparisons[i].other_metric))
            return true;
    return false;
}

static void write_descriptors(struct sheet *sheet, const json_t *info)
{
    static const struct field fields[] = {
        {"Claimed state", "ps", FIELD_PS, 0},
        {"Does I/O", "operational", FIELD_FLAG, 0},
        {"Maximum (W)", "max_power_w", FIELD_NUMBER, 0},
        {"Idle (W)", "idle_power_w", FIELD_NUMBER, 0},
        {"Active (W)", "active_power_w", FIELD_NUMBER, 0},
        {"Entry (µs)", "entry_latency_us", FIELD_NUMBER, 0},
        {"Exit (µs)", "exit_latency_us", FIELD_NUMBER, 0},
    };

    sheet_table(sheet, saved_value(info, "power_states"), fields, COUNT_OF(fields));
}

void section_claims(struct sheet *sheet)
{
    for (size_t i = 0; i < COUNT_OF(comparisons); i++)
        draw_comparison(sheet, &comparisons[i]);
    write_figures(sheet, is_compared);
    write_descriptors(sheet, result_group_find(sheet->group, "info"));
}

/* Each row of a suite has a dozen figures, which the suite's own table shows better. */
static bool is_not_shown_above(const struct figure *figure)
{
    return !is_compared(figure) && !starts_with(figure->metric->name, "claimed_") &&
           !(is_command(figure->document, "suite") &&
             strcmp(figure->metric->command, "bench") == 0);
}

void section_figures(struct sheet *sheet)
{
    write_figures(sheet, is_not_shown_above);
}
