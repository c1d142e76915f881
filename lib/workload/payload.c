#include "workload/payload.h"

#include <endian.h>
#include <string.h>

enum {
    WORD_BYTES = sizeof(uint64_t),
    STAMP_SPACING_BYTES = 4096,
};

/* Odd, so that its multiples do not repeat. */
static const uint64_t STRIDE = UINT64_C(0x9e3779b97f4a7c15);

/* Drives hold this pattern for weeks before it is checked: it must never change. */
static uint64_t known_word(uint64_t key, uint64_t offset_bytes)
{
    uint64_t value = key + offset_bytes * STRIDE;

    value = (value ^ value >> 32) * UINT64_C(0xd6e8feb86659fd93);
    value = (value ^ value >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return htole64(value ^ value >> 32);
}

static uint64_t key_of(uint64_t seed)
{
    return le64toh(known_word(seed, 1));
}

void payload_fill_known(uint8_t *data, size_t length_bytes, uint64_t seed, uint64_t offset_bytes)
{
    uint64_t key = key_of(seed);

    for (size_t at = 0; at < length_bytes; at += WORD_BYTES) {
        uint64_t word = known_word(key, offset_bytes + at);

        memcpy(data + at, &word, WORD_BYTES);
    }
}

bool payload_is_known(const uint8_t *data, size_t length_bytes, uint64_t seed,
                      uint64_t offset_bytes)
{
    uint64_t key = key_of(seed);

    for (size_t at = 0; at < length_bytes; at += WORD_BYTES) {
        uint64_t word = known_word(key, offset_bytes + at);

        if (memcmp(data + at, &word, WORD_BYTES) != 0)
            return false;
    }
    return true;
}

void payload_fill_random(uint8_t *data, size_t length_bytes, struct random *random)
{
    payload_fill_known(data, length_bytes, random_next(random), 0);
}

void payload_stamp(uint8_t *data, size_t length_bytes, uint64_t *serial)
{
    uint64_t word = *serial;

    for (size_t at = 0; at < length_bytes; at += STAMP_SPACING_BYTES) {
        /* Stamps at one place in every page would all compete for one set of the CPU's cache. */
        size_t skew = length_bytes - at >= STAMP_SPACING_BYTES ? at / 64 % STAMP_SPACING_BYTES : 0;

        word += STRIDE;
        memcpy(data + at + skew, &word, WORD_BYTES);
    }
    *serial = word;
}

bool payload_is_blank(const uint8_t *data, size_t length_bytes)
{
    return (data[0] == 0x00 || data[0] == 0xff) && memcmp(data, data + 1, length_bytes - 1) == 0;
}
