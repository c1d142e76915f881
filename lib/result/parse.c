#include "result/parse.h"

#include <string.h>

#include "base/util.h"

enum {
    MAX_DEPTH = 32,
    MAX_WHOLE_DIGITS = 18,
};

struct parser {
    const char *at, *end;
    unsigned depth;
};

static json_t *parse_value(struct parser *parser);

static char peek(struct parser *parser)
{
    const char *at = parser->at;

    /* Indentation is half of a document. */
    at += *at == '\n';
    while (parser->end - at >= 4 && memcmp(at, "    ", 4) == 0)
        at += 4;
    while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')
        at++;
    parser->at = at;
    return *at;
}

static bool take(struct parser *parser, char wanted)
{
    if (peek(parser) != wanted)
        return false;
    parser->at++;
    return true;
}

static json_t *take_word(struct parser *parser, const char *word, json_t *value)
{
    if (strncmp(parser->at, word, strlen(word)) != 0)
        return NULL;
    parser->at += strlen(word);
    return value;
}

/* Has jansson read one token, which ends before `after`. */
static json_t *delegate(struct parser *parser, const char *after)
{
    json_t *value = json_loadb(parser->at, (size_t)(after - parser->at), JSON_DECODE_ANY, NULL);

    parser->at = after;
    return value;
}

static const char *skip_plain_text(const char *at)
{
    while (*at >= ' ' && *at <= '~' && *at != '"' && *at != '\\')
        at++;
    return at;
}

static json_t *parse_text(struct parser *parser)
{
    const char *start = parser->at + 1, *at = skip_plain_text(start);

    if (*at == '"') {
        parser->at = at + 1;
        return json_stringn_nocheck(start, (size_t)(at - start));
    }
    for (; *at != '"'; at++) {
        at += *at == '\\';
        if (!*at)
            return NULL;
    }

    json_auto_t *raw = delegate(parser, at + 1);
    return raw ? value_text(json_string_value(raw)) : NULL;
}

static size_t take_digits(const char **at, uint64_t *number)
{
    const char *start = *at;

    /* Too many digits wrap around, and the caller then ignores the number. */
    for (; **at >= '0' && **at <= '9'; ++*at)
        *number = *number * 10 + (uint64_t)(**at - '0');
    return (size_t)(*at - start);
}

/* Digits under 2^53 and these powers of ten are exact as doubles, so one division rounds right. */
static json_t *parse_number(struct parser *parser)
{
    static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                  1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};
    bool negative = *parser->at == '-';
    const char *first = parser->at + negative, *at = first;
    uint64_t digits = 0;
    size_t whole = take_digits(&at, &digits), decimals = 0;

    if (whole == 0 || (*first == '0' && whole > 1))
        return NULL;
    if (*at == '.') {
        at++;
        decimals = take_digits(&at, &digits);
        if (decimals == 0)
            return NULL;
    }
    if (*at == 'e' || *at == 'E' || whole - (*first == '0') + decimals > MAX_WHOLE_DIGITS ||
        (decimals && digits >> 53))
        return delegate(parser, at + strspn(at, "eE+-0123456789"));
    parser->at = at;
    if (!decimals)
        return json_integer(negative ? -(json_int_t)digits : (json_int_t)digits);
    return json_real((negative ? -(double)digits : (double)digits) / tens[decimals]);
}

static bool parse_element(struct parser *parser, json_t *array)
{
    return json_array_append_new(array, parse_value(parser)) == 0;
}

static bool parse_member(struct parser *parser, json_t *object)
{
    if (!take(parser, '"'))
        return false;

    const char *key = parser->at, *after = skip_plain_text(key);
    if (*after != '"')
        return false;
    parser->at = after + 1;
    return take(parser, ':') && json_object_setn_new_nocheck(object, key, (size_t)(after - key),
                                                             parse_value(parser)) == 0;
}

static json_t *parse_items(struct parser *parser, json_t *container, char closer,
                           bool (*parse_item)(struct parser *, json_t *))
{
    bool good = container && parser->depth < MAX_DEPTH;

    parser->at++;
    parser->depth++;
    if (good && !take(parser, closer)) {
        do
            good = parse_item(parser, container);
        while (good && take(parser, ','));
        good = good && take(parser, closer);
    }
    parser->depth--;
    if (good)
        return container;
    json_decref(container);
    return NULL;
}

static json_t *parse_value(struct parser *parser)
{
    switch (peek(parser)) {
    case '{':
        return parse_items(parser, json_object(), '}', parse_member);
    case '[':
        return parse_items(parser, json_array(), ']', parse_element);
    case '"':
        return parse_text(parser);
    case 't':
        return take_word(parser, "true", json_true());
    case 'f':
        return take_word(parser, "false", json_false());
    case 'n':
        return take_word(parser, "null", json_null());
    default:
        return parse_number(parser);
    }
}

json_t *parse_saved_json(const char *text, size_t size)
{
    struct parser parser = {text, text + size, 0};
    json_t *root = peek(&parser) == '{' ? parse_value(&parser) : NULL;

    if (!peek(&parser) && parser.at == parser.end)
        return root;
    json_decref(root);
    return NULL;
}
