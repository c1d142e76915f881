#include <stdlib.h>

#include "advise/figures_reader.h"
#include "report/page.h"
#include "report/report.h"
#include "result/save.h"

static bool write_drive(struct page *page, const struct report_drive *drive)
{
    static const struct page_column columns[] = {
        {"Figure", false}, {"Value", true}, {"Unit", false}};
    struct figures figures = {0};
    char label[256];
    bool collected = figures_collect(drive->group, &figures) == 0;

    page_section(page, "%s", drive->group->name);
    if (drive->check)
        page_banner(page, PAGE_NEUTRAL, either_text(saved_text(drive->check, "verdict"), ""),
                    saved_text(drive->check, "summary"));
    if (result_group_is_simulated(drive->group))
        page_paragraph(page, "These figures are simulated.");
    page_table(page, columns, COUNT_OF(columns));
    for (size_t i = 0; i < figures.count; i++) {
        page_cell(page, "%s", figure_label(&figures.items[i], label, sizeof(label)));
        page_cell_number(page, figures.items[i].value);
        page_cell(page, "%s", figures.items[i].metric->unit);
    }
    figures_release(&figures);
    return collected;
}

char *report_html(const struct report_drive *drives, size_t count)
{
    struct page page;
    bool written = true;

    page_begin(&page, "NVMe power report", NULL);
    for (size_t i = 0; i < count && written; i++)
        written = write_drive(&page, &drives[i]);
    if (written)
        return page_take(&page);
    page_release(&page);
    return NULL;
}

int report_save(struct nvmepower_context *context, const struct report_drive *drives, size_t count,
                const char *path, unsigned flags)
{
    char *html = report_html(drives, count);
    int error = html ? save_text(context, html, path, flags) : context_out_of_memory(context);

    free(html);
    return error;
}
