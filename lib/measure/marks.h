/*
 * A pattern of read bursts and rests that shows in a power log. Its lengths are random, so that a
 * log of another run cannot be taken for this one's.
 */
#pragma once

#include "measure/run.h"

enum {
    DEFAULT_MARK_SLOT_MS = 40,
};

/* Writes one mark, as a phase of kind "mark" with its `edges_s`: rest, burst, rest and so on. */
int mark_write(struct run *run);
