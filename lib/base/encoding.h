/* How a text file was saved, and its characters. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    LONGEST_CHARACTER = 4, /* bytes, in UTF-8 and UTF-16 alike */
};

enum encoding {
    UTF8,
    UTF16_LITTLE,
    UTF16_BIG
};

/* The bytes that are still to be decoded. */
struct decoder {
    const uint8_t *at, *end;
    enum encoding encoding;
};

/* By its byte-order mark or, without one, by the zero half of each ASCII character in UTF-16. */
enum encoding detect_encoding(const uint8_t *bytes, size_t size);

/*
 * Takes one character; at least a byte must be left. A lone surrogate gives U+FFFD, half a UTF-16
 * unit gives 0, and a byte that starts no UTF-8 sequence is taken as Latin-1.
 */
uint32_t decoder_take(struct decoder *decoder);

/* Returns the number of bytes written. */
size_t encode_utf8(uint32_t code, uint8_t *out);
