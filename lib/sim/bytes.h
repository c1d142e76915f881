/* Little-endian fields at any alignment. */
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline void put_le(uint8_t *field, size_t bytes, uint64_t value)
{
    for (size_t i = 0; i < bytes; i++)
        field[i] = (uint8_t)(value >> 8 * i);
}

static inline uint64_t get_le(const uint8_t *field, size_t bytes)
{
    uint64_t value = 0;

    for (size_t i = 0; i < bytes; i++)
        value |= (uint64_t)field[i] << 8 * i;
    return value;
}
