/* Undoes what editors, terminals, mail and web pages do to a program's output. */
#include "base/input.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/encoding.h"

enum {
    BELL = 0x07,
    ESCAPE = 0x1b,
    HIGH_SURROGATE = 0xd800,
    LOW_SURROGATE = 0xdc00,
    SURROGATE_SPAN = 0x400,
    REPLACEMENT = 0xfffd,
    LAST_CHARACTER = 0x10ffff,
};

struct decoder {
    const uint8_t *at, *end;
    enum encoding encoding;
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

static bool is_surrogate(uint32_t code)
{
    return code >= HIGH_SURROGATE && code < LOW_SURROGATE + SURROGATE_SPAN;
}

/* 0 if the text has no whole unit left. */
static uint32_t peek_unit(const struct decoder *decoder)
{
    const uint8_t *at = decoder->at;

    if (decoder->end - at < 2)
        return 0;
    return decoder->encoding == UTF16_BIG ? at[0] * 256U + at[1] : at[1] * 256U + at[0];
}

static uint32_t take_utf16(struct decoder *decoder)
{
    uint32_t unit = peek_unit(decoder), low;

    decoder->at += MIN(2, decoder->end - decoder->at);
    if (!is_surrogate(unit))
        return unit;
    low = peek_unit(decoder);
    if (unit >= LOW_SURROGATE || low < LOW_SURROGATE || !is_surrogate(low))
        return REPLACEMENT;
    decoder->at += 2;
    return 0x10000 + (unit - HIGH_SURROGATE) * SURROGATE_SPAN + (low - LOW_SURROGATE);
}

/* A byte that starts no valid sequence is taken as Latin-1. */
static uint32_t take_utf8(struct decoder *decoder)
{
    uint32_t lead = *decoder->at++;
    unsigned trail_count = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
    uint32_t code = lead & (0x3fU >> trail_count);

    if (lead < 0xc2 || lead > 0xf4 || (size_t)(decoder->end - decoder->at) < trail_count)
        return lead;
    for (unsigned i = 0; i < trail_count; i++) {
        if ((decoder->at[i] & 0xc0) != 0x80)
            return lead;
        code = code << 6 | (decoder->at[i] & 0x3fU);
    }
    decoder->at += trail_count;
    return is_surrogate(code) || code > LAST_CHARACTER ? REPLACEMENT : code;
}

/* 0 at the end. */
static uint32_t take(struct decoder *decoder)
{
    uint32_t code = 0;

    while (!code && decoder->at < decoder->end)
        code = decoder->encoding == UTF8 ? take_utf8(decoder) : take_utf16(decoder);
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

static char *put_utf8(char *out, uint32_t code)
{
    static const uint8_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    unsigned trail_count = code >= 0x10000 ? 3 : code >= 0x800 ? 2 : code >= 0x80;

    if (code)
        *out++ = (char)(leads[trail_count] | code >> 6 * trail_count);
    while (trail_count--)
        *out++ = (char)(0x80 | (code >> 6 * trail_count & 0x3f));
    return out;
}

static void decode(struct decoder *decoder, char *out)
{
    for (uint32_t code = take(decoder); code; code = take(decoder)) {
        if (code == ESCAPE) {
            skip_escape(decoder);
        } else if (code == '\r') {
            skip_line_end(decoder);
            *out++ = '\n';
        } else {
            out = put_utf8(out, plain_character(code));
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

static void strip_margins(char *text)
{
    char *out = text;

    while (*text) {
        const char *start = text + strspn(text, " >`");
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
