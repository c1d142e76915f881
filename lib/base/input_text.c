/* Undoes what editors, terminals, mail and web pages do to a program's output. */
#include "base/input.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/encoding.h"

enum {
    BELL = 0x07,
    ESCAPE = 0x1b,
};

static const struct {
    uint32_t first, last;
    char plain; /* 0: dropped */
} substitutes[] = {
    {'\t', '\t', ' '},     {0x00, 0x09, 0},        {0x0b, 0x1f, 0},       {0x7f, 0x9f, 0},
    {0xa0, 0xa0, ' '},     {0xad, 0xad, 0},        {0x2000, 0x200a, ' '}, {0x200b, 0x200f, 0},
    {0x2010, 0x2015, '-'}, {0x2028, 0x2029, '\n'}, {0x202a, 0x202e, 0},   {0x202f, 0x202f, ' '},
    {0x2060, 0x2069, 0},   {0x2212, 0x2212, '-'},  {0x3000, 0x3000, ' '}, {0xfeff, 0xfeff, 0},
};

/* 0 at the end. */
static uint32_t take(struct decoder *decoder)
{
    uint32_t code = 0;

    while (!code && decoder->at < decoder->end)
        code = decoder_take(decoder);
    return code;
}

/* Takes the next character only if it lies between `first` and `last`. */
static bool take_if(struct decoder *decoder, uint32_t first, uint32_t last)
{
    struct decoder ahead = *decoder;
    uint32_t code = take(&ahead);

    if (code < first || code > last)
        return false;
    *decoder = ahead;
    return true;
}

static void take_while(struct decoder *decoder, uint32_t first, uint32_t last)
{
    while (take_if(decoder, first, last))
        ;
}

/* ECMA-48: a control sequence, a window title, or a short escape. None spans lines. */
static void skip_escape(struct decoder *decoder)
{
    if (take_if(decoder, '[', '[')) {
        take_while(decoder, ' ', '?');
        take_if(decoder, '@', '~');
    } else if (take_if(decoder, ']', ']')) {
        take_while(decoder, ' ', UINT32_MAX);
        take_if(decoder, BELL, BELL);
    } else {
        take_while(decoder, ' ', '/');
        take_if(decoder, '0', '~');
    }
}

/* CR, CR LF, and the CR CR LF of a file converted twice. */
static void skip_line_end(struct decoder *decoder)
{
    struct decoder ahead = *decoder;

    take_if(&ahead, '\r', '\r');
    if (take_if(&ahead, '\n', '\n'))
        *decoder = ahead;
}

static uint32_t plain_character(uint32_t code)
{
    if (code >= ' ' && code <= '~')
        return code;
    for (size_t i = 0; i < COUNT_OF(substitutes); i++)
        if (code >= substitutes[i].first && code <= substitutes[i].last)
            return (uint32_t)substitutes[i].plain;
    return code;
}

static void decode(struct decoder *decoder, char *out)
{
    for (uint32_t code = take(decoder); code; code = take(decoder)) {
        if (code == ESCAPE) {
            skip_escape(decoder);
        } else if (code == '\r') {
            skip_line_end(decoder);
            *out++ = '\n';
        } else if ((code = plain_character(code))) {
            out += encode_utf8(code, (uint8_t *)out);
        }
    }
    *out = '\0';
}

/* The length of the forum or HTML tag that starts `text`, or 0. */
static size_t tag_length(const char *text)
{
    static const char *const names[] = {"b", "i", "u", "code", "pre", "quote"};
    const char *name;

    if (*text != '[' && *text != '<')
        return 0;
    name = text + 1 + (text[1] == '/');
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t length = strlen(names[i]);

        if (strncasecmp(name, names[i], length) == 0 && name[length] == (*text == '[' ? ']' : '>'))
            return (size_t)(name - text) + length + 1;
    }
    return 0;
}

static void strip_tags(char *text)
{
    char *out = text;

    while (*text) {
        size_t length = tag_length(text);

        if (length)
            text += length;
        else
            *out++ = *text++;
    }
    *out = '\0';
}

/* Passes over indentation, quoting, and a code fence with the name of its language. */
static const char *skip_margin(const char *line)
{
    const char *start = line + strspn(line, " >`"), *end = start;

    if (start - line < 3 || strncmp(start - 3, "```", 3) != 0)
        return start;
    end += strspn(end, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    end += strspn(end, " ");
    return *end == '\n' ? end : start;
}

static void strip_margins(char *text)
{
    char *out = text;

    while (*text) {
        const char *start = skip_margin(text);
        char *end = strchrnul(start, '\n');
        bool terminated = *end == '\n';

        text = end + terminated;
        while (end > start && (end[-1] == ' ' || end[-1] == '`'))
            end--;
        memmove(out, start, (size_t)(end - start));
        out += end - start;
        /* A closing fence ends its line, even as the last thing in the file. */
        if (terminated || text[-1] == '`')
            *out++ = '\n';
    }
    *out = '\0';
}

char *input_plain_text(const uint8_t *bytes, size_t size)
{
    struct decoder decoder = {bytes, bytes + size, detect_encoding(bytes, size)};
    /* Latin-1 grows the most: one byte becomes two. */
    char *text = calloc(2 * size + 1, 1);

    if (!text)
        return NULL;
    decode(&decoder, text);
    strip_tags(text);
    strip_margins(text);
    return text;
}
