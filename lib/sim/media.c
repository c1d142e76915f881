/* What the blocks hold: a function of their address, the same under every seed. */
#include <string.h>

#include "sim/drive.h"

/* File systems write in runs, so neighbouring blocks are alike. */
#define EXTENT_BYTES UINT64_C(0x100000)

bool sim_has_namespace(const struct sim_model *model, uint32_t nsid)
{
    return nsid >= model->drive.first_nsid &&
           nsid < model->drive.first_nsid + model->drive.namespaces;
}

static bool read_within_extent(const struct sim_model *model, uint32_t nsid, uint64_t offset_bytes,
                               uint8_t *data, size_t size)
{
    struct random random = random_stream(nsid, offset_bytes / EXTENT_BYTES);

    if (random_unit(&random) >= model->drive.written_fraction) {
        memset(data, 0, size);
        return false;
    }

    /* Odd plus even, so never 0. */
    uint64_t pattern = (random_next(&random) | 1) + offset_bytes;
    for (size_t i = 0; i < size; i += sizeof(pattern), pattern += sizeof(pattern))
        memcpy(data + i, &pattern, sizeof(pattern));
    return true;
}

bool sim_media_read(const struct sim_model *model, uint32_t nsid, uint64_t offset_bytes,
                    uint8_t *data, size_t size)
{
    bool written = false;

    while (size) {
        size_t part = (size_t)MIN(size, EXTENT_BYTES - offset_bytes % EXTENT_BYTES);

        written |= read_within_extent(model, nsid, offset_bytes, data, part);
        offset_bytes += part;
        data += part;
        size -= part;
    }
    return written;
}
