#pragma once

#include <nvmepower/measure.h>

/* All zeros are the defaults. */
struct nvmepower_settings {
    uint32_t ps_mask; /* 0: every state */
    unsigned samples; /* 0: as many as the method chooses */
    bool has_seed;
    uint64_t seed;
    enum nvmepower_entry entry;
    bool force;
};
