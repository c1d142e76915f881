/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One finding as text. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "text/audit.h"
#include "text/document.h"

#define CONTINUATION " \\"

struct page {
    size_t width, indent, column;
};

enum style severity_style(const struct nvmepower_value *finding)
{
    if (text_is(finding, "severity", "error"))
        return STYLE_BAD;
    return text_is(finding, "severity", "warning") ? STYLE_CAUTION : STYLE_PLAIN;
}

/* Up to the next space outside backquotes. */
static size_t phrase_length(const char *text)
{
    size_t length = strcspn(text, " `");
    const char *closing = text[length] == '`' ? strchr(text + length + 1, '`') : NULL;

    if (closing)
        length = (size_t)(closing - text);
    return length + strcspn(text + length, " ");
}

static void put(struct page *page, const char *text, size_t length, const char *line_end)
{
    if (page->column > page->indent && page->column + 1 + length + strlen(line_end) > page->width) {
        printf("%s\n%*s", line_end, (int)page->indent, "");
        page->column = page->indent;
    } else if (page->column > page->indent) {
        putchar(' ');
        page->column++;
    }
    fwrite(text, 1, length, stdout);
    page->column += length;
}

/* A shell command is continued with a backslash; a list of kernel parameters is not. */
static void put_long_phrase(struct page *page, const char *text, size_t length)
{
    const char *end = text + length, *line_end = "";
    bool is_command = !memchr(text, '=', strcspn(text, " "));

    if (page->column > page->indent)
        page->column = page->width;
    while (text < end) {
        size_t word = strcspn(text, " ");

        /* An option stays with its value. */
        if (text[0] == '-' && text + word < end && text[word + 1] != '-')
            word += 1 + strcspn(text + word + 1, " ");
        put(page, text, word, line_end);
        line_end = is_command ? CONTINUATION : "";
        text += word + strspn(text + word, " ");
    }
}

void print_advice(const char *lead, const char *text)
{
    struct page page = {(size_t)terminal_width(STDOUT_FILENO), strlen(lead), strlen(lead)};

    if (!text)
        return;
    fputs(lead, stdout);
    while (*(text += strspn(text, " "))) {
        size_t length = phrase_length(text);

        if (page.indent + length <= page.width)
            put(&page, text, length, "");
        else
            put_long_phrase(&page, text, length);
        text += length;
    }
    putchar('\n');
}

void print_finding_body(const struct nvmepower_value *finding)
{
    print_advice("  ", text_at(finding, "message"));
    print_advice("  Evidence  ", text_at(finding, "evidence"));
    print_advice("  Cost      ", text_at(finding, "cost"));
    print_advice("  Remedy    ", text_at(finding, "remedy"));
}
