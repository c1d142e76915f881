/*
 * A drive under load. Commands take turns at one shared stage, which sets the throughput and the
 * power, and then wait out their own latencies side by side.
 */
#pragma once

#include "os/storage.h"
#include "sim/media.h"

enum {
    SIM_MAP_SLOTS = 256,
};

struct sim_drive;

struct sim_command {
    enum os_io_type type;
    struct sim_range range;
    unsigned stream; /* below OS_MAX_QUEUES; it is sequential if it follows the stream's last */
    bool blank;      /* a read that finds no data */
    bool failed;     /* out */
    bool bad_block;  /* out: that is why it failed */
};

struct sim_flash {
    double cache_size_bytes; /* as it was when the cache was last empty */
    double cache_used_bytes;
    double reopen_fill;   /* the cache is emptied under load once the drive is this full */
    double fragmentation; /* 0 to 1 */
};

struct sim_heat {
    double rise_k;  /* above the idle temperature */
    unsigned level; /* 0, or the number of the threshold in force: TMT1 or TMT2 */
    uint64_t transitions[2];
    uint64_t throttled_ns[2];
    uint64_t warning_ns;
    uint64_t critical_ns;
    uint64_t first_throttle_ns; /* 0 until then */
};

struct sim_load {
    uint64_t accounted_ns;    /* heat, cache and `work_nj` are as of this time */
    uint64_t busy_until_ns;   /* the shared stage */
    double work_nj;           /* what it will draw by then, evenly */
    uint64_t active_until_ns; /* 0 before the first command */
    double active_w;

    /* These change slowly, so they are worked out only now and then. */
    uint64_t review_ns;
    double work_limit_w;
    double slowdown; /* by heat */

    uint64_t stream_ends[OS_MAX_QUEUES][OS_IO_FLUSH];
    uint64_t map_tags[SIM_MAP_SLOTS];
    struct sim_flash flash;
    struct sim_heat heat;

    uint64_t commands;
    uint64_t bytes[OS_IO_FLUSH]; /* by os_io_type */
    double flush_energy_j;
};

/* load.c: timing. */

/* Returns the completion time, or SIM_NEVER. The caller moves the data. */
uint64_t sim_drive_submit(struct sim_drive *drive, uint64_t now_ns, struct sim_command *command);

/* load_power.c */

/* What the load adds to the drive's power at `now_ns`; `*until_ns` is cut to when that changes. */
double sim_load_w(const struct sim_drive *drive, uint64_t now_ns, uint64_t *until_ns);
/* Lets heat and the cache catch up. It comes after the samplers have. */
void sim_load_advance(struct sim_drive *drive, uint64_t now_ns);

/* flash.c: the write cache, and fragmentation. */

/* The size that an empty cache has at the drive's present fill. */
double sim_cache_size_bytes(const struct sim_drive *drive);
/* Takes a write in, and returns how long the flash needs for it. */
double sim_flash_write_ns(struct sim_drive *drive, uint64_t length_bytes, bool sequential);
/* Returns false when out of memory. */
bool sim_flash_trim(struct sim_drive *drive, struct sim_range range);

/* heat.c */

/* The load has drawn `power_w` for `duration_ns`, which ends at `end_ns`. */
void sim_heat_add(struct sim_drive *drive, double power_w, uint64_t duration_ns, uint64_t end_ns);
/* What SMART shows of a sensor that reads `idle_k` without load. */
uint64_t sim_heat_reading_k(const struct sim_drive *drive, uint64_t idle_k);
/* TMT1 or TMT2 by its number; 0 if it is off. */
unsigned sim_heat_threshold_k(const struct sim_drive *drive, unsigned level);
