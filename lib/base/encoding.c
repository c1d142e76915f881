#include "base/encoding.h"

#include "base/util.h"

enum {
    ENCODING_SAMPLE_BYTES = 4096,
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
