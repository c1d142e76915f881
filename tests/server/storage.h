/* The served drive's blocks, which keep what is written to them. */
#pragma once

#include "sim/drive.h"

struct storage {
    const struct sim_model *model;
    const struct sim_media *media;
    int file;
    /* A bit for each block that `file` holds; the model gives the rest. NULL if it holds all. */
    uint8_t *stored;
};

/* Without a `backing_path` the blocks are kept in memory. These return 0 or a negative errno. */
int storage_open(struct storage *storage, const struct sim_media *media, const char *backing_path);
int storage_read(const struct storage *storage, struct sim_range range, uint8_t *data);
int storage_write(struct storage *storage, struct sim_range range, const uint8_t *data);
/* The range then reads as zeros. */
int storage_erase(struct storage *storage, struct sim_range range);
void storage_close(struct storage *storage);
