#include "base/encoding.h"

#include "base/util.h"

enum {
    ENCODING_SAMPLE_BYTES = 4096,
    HIGH_SURROGATE = 0xd800,
    LOW_SURROGATE = 0xdc00,
    SURROGATE_SPAN = 0x400,
    REPLACEMENT = 0xfffd,
    LAST_CHARACTER = 0x10ffff,
};

enum encoding detect_encoding(const uint8_t *bytes, size_t size)
{
    size_t little = 0, big = 0, full = 0;

    if (size >= 2 && bytes[0] == 0xff && bytes[1] == 0xfe)
        return UTF16_LITTLE;
    if (size >= 2 && bytes[0] == 0xfe && bytes[1] == 0xff)
        return UTF16_BIG;
    for (size_t i = 0; i + 1 < MIN(size, ENCODING_SAMPLE_BYTES); i += 2) {
        little += bytes[i] && !bytes[i + 1];
        big += !bytes[i] && bytes[i + 1];
        full += bytes[i] && bytes[i + 1];
    }
    if (little > big + full)
        return UTF16_LITTLE;
    return big > little + full ? UTF16_BIG : UTF8;
}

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

uint32_t decoder_take(struct decoder *decoder)
{
    return decoder->encoding == UTF8 ? take_utf8(decoder) : take_utf16(decoder);
}

size_t encode_utf8(uint32_t code, uint8_t *out)
{
    static const uint8_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    unsigned trail_count = code >= 0x10000 ? 3 : code >= 0x800 ? 2 : code >= 0x80;

    out[0] = (uint8_t)(leads[trail_count] | code >> 6 * trail_count);
    for (unsigned i = 1; i <= trail_count; i++)
        out[i] = (uint8_t)(0x80 | (code >> 6 * (trail_count - i) & 0x3f));
    return trail_count + 1;
}
