#include "workload/stream.h"

/* What threads before this one get of `count`. */
static uint64_t share_before(uint64_t count, unsigned thread, unsigned threads)
{
    return count / threads * thread + MIN(count % threads, thread);
}

static uint64_t blocks_in(uint64_t bytes, const struct job *job)
{
    return bytes / job->block_bytes + (bytes % job->block_bytes != 0);
}

static uint64_t share_of_blocks(uint64_t bytes, const struct job *job, unsigned thread)
{
    uint64_t count = blocks_in(bytes, job);

    return bytes ? count / job->threads + (thread < count % job->threads) : UINT64_MAX;
}

/* Threads divide what the job will cover, so that together they leave no hole in it. */
static uint64_t first_block(const struct job *job, unsigned thread, uint64_t span_blocks)
{
    uint64_t covered =
        job->total_bytes ? MIN(blocks_in(job->total_bytes, job), span_blocks) : span_blocks;

    return (job->start_bytes / job->block_bytes + share_before(covered, thread, job->threads)) %
           span_blocks;
}

/* Threads take the moments of the schedule in turn. */
static uint64_t due_at_rate_ns(const struct stream *stream)
{
    return (uint64_t)((double)(stream->issued * stream->job->threads + stream->thread) *
                      stream->period_ns);
}

void stream_init(struct stream *stream, const struct job *job, unsigned thread,
                 struct random random)
{
    *stream = (struct stream){.job = job, .random = random, .thread = thread};
    if (job->trace) {
        stream->quota = job->trace->count;
        stream->burst_ios = UINT64_MAX;
        stream->scheduled = job->trace->timed;
        return;
    }
    stream->quota = share_of_blocks(job->total_bytes, job, thread);
    stream->burst_ios = share_of_blocks(job->burst_bytes, job, thread);
    stream->span_blocks = job->span_bytes / job->block_bytes;
    stream->next_block = first_block(job, thread, stream->span_blocks);
    if (job->rate_iops > 0) {
        stream->scheduled = true;
        stream->period_ns = (double)NS_PER_S / job->rate_iops;
        stream->due_ns = due_at_rate_ns(stream);
    }
}

static void next_of_trace(struct stream *stream, struct os_io *io)
{
    const struct job *job = stream->job;
    const struct traced_io *traced = &job->trace->ios[stream->issued++];

    io->type = traced->type;
    io->offset_bytes = job->offset_bytes + traced->offset_bytes;
    io->length_bytes = traced->type == OS_IO_FLUSH ? 0 : traced->length_bytes;
    stream->traced_bytes += io->length_bytes;
    if (job->total_bytes && stream->traced_bytes >= job->total_bytes)
        stream->quota = stream->issued;
    if (stream->issued < stream->quota && traced[1].time_ns > traced->time_ns) {
        uint64_t gap_ns = traced[1].time_ns - traced->time_ns;

        stream->due_ns += job->max_gap_ns ? MIN(gap_ns, job->max_gap_ns) : gap_ns;
    }
}

static uint64_t next_block(struct stream *stream)
{
    uint64_t block = stream->next_block;

    /* random_below() divides, which costs more than the rest of an I/O's choice. */
    if (stream->job->random)
        return (uint64_t)(int64_t)(random_unit(&stream->random) * (double)stream->span_blocks);
    stream->next_block = block + 1 < stream->span_blocks ? block + 1 : 0;
    return block;
}

static enum os_io_type next_type(struct stream *stream)
{
    const struct job *job = stream->job;

    if (job->read_percent == 100 ||
        (job->read_percent > 0 && random_next(&stream->random) % 100 < job->read_percent))
        return OS_IO_READ;
    return job->trim ? OS_IO_TRIM : OS_IO_WRITE;
}

void stream_next(struct stream *stream, struct os_io *io)
{
    const struct job *job = stream->job;

    if (job->trace) {
        next_of_trace(stream, io);
        return;
    }
    io->type = (uint8_t)next_type(stream);
    io->offset_bytes = job->offset_bytes + next_block(stream) * job->block_bytes;
    io->length_bytes = job->block_bytes;
    stream->issued++;
    if (stream->scheduled)
        stream->due_ns = due_at_rate_ns(stream);
}
