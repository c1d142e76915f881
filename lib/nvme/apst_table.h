/* An APST table, on the wire and as text. */
#pragma once

#include "nvme/identity.h"

enum {
    APST_TABLE_BYTES = 256,
    APST_MAX_IDLE_MS = (1 << 24) - 1,
    APST_TEXT_SIZE = 640,
};

struct apst_entry {
    unsigned to;
    uint32_t idle_ms; /* 0: no transition */
};

struct apst_table {
    bool enabled;
    struct apst_entry from[MAX_POWER_STATES];
};

void apst_table_encode(const struct apst_table *table, uint8_t data[APST_TABLE_BYTES]);
struct apst_table apst_table_decode(bool enabled, const uint8_t data[APST_TABLE_BYTES]);

/* Every state above `to` goes there after `idle_ms`: the shape that Linux gives a table. */
struct apst_table apst_table_single(unsigned to, uint32_t idle_ms);

bool apst_table_is_empty(const struct apst_table *table);

/* Whether a drive behaves alike under both. */
bool apst_table_equal(const struct apst_table *a, const struct apst_table *b);

/* The idle time after which a drive in `start` reaches `ps`, or UNKNOWN if it never does. */
int64_t apst_table_idle_before_ms(const struct apst_table *table, unsigned start, unsigned ps);

/* Writes the entries as "0-2:3:100ms,3:4:2000ms", or "empty". Returns `text`. */
char *apst_table_format(const struct apst_table *table, char text[APST_TEXT_SIZE]);

/* Reads that form into an enabled table. Returns NULL, or what is wrong with it. */
const char *apst_table_parse(const char *text, struct apst_table *table);
