/* How a text file was saved. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum encoding {
    UTF8,
    UTF16_LITTLE,
    UTF16_BIG
};

/* By its byte-order mark or, without one, by the zero half of each ASCII character in UTF-16. */
enum encoding detect_encoding(const uint8_t *bytes, size_t size);
