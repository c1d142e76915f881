/* One thread's share of a job: which I/O comes next, and when it is due. */
#pragma once

#include "base/random.h"
#include "workload/job.h"

struct stream {
    const struct job *job;
    struct random random;
    uint64_t issued;
    uint64_t quota;     /* of I/Os; UINT64_MAX for none */
    uint64_t burst_ios; /* UINT64_MAX without bursts */
    bool scheduled;     /* an open loop */
    uint64_t due_ns;    /* of the next I/O, from the job's start */

    unsigned thread;
    double period_ns;
    uint64_t span_blocks;
    uint64_t next_block;
    uint64_t traced_bytes;
};

void stream_init(struct stream *stream, const struct job *job, unsigned thread,
                 struct random random);

/* Sets the type, offset and length. Only while `issued` is below `quota`. */
void stream_next(struct stream *stream, struct os_io *io);
