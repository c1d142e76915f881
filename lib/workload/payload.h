/* The data that jobs write, and what is learnt from the data that they read. */
#pragma once

#include "base/random.h"
#include "base/util.h"

/* Data is aligned to 8 bytes, and lengths and offsets are multiples of 8. */

void payload_fill_random(uint8_t *data, size_t length_bytes, struct random *random);

/* Changes one word in every 4 KiB, so that a drive cannot deduplicate a buffer that is reused. */
void payload_stamp(uint8_t *data, size_t length_bytes, uint64_t *serial);

/* Each word depends on the seed and its own offset alone, so any block size can check it. */
void payload_fill_known(uint8_t *data, size_t length_bytes, uint64_t seed, uint64_t offset_bytes);
bool payload_is_known(const uint8_t *data, size_t length_bytes, uint64_t seed,
                      uint64_t offset_bytes);

/* All zeros or all ones, as a drive returns for blocks that were never written. */
bool payload_is_blank(const uint8_t *data, size_t length_bytes);
