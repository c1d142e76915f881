#include "workload/job.h"

#include <inttypes.h>

enum {
    PAGE_BYTES = 4096,
    MIB = 1 << 20,
};

static const double MIN_DUTY = 1e-4;
static const double MIN_RATE_IOPS = 1e-3;
static const double MAX_RATE_IOPS = 1e9;

bool job_writes(const struct job *job)
{
    if (job->trace)
        return job->trace->written_bytes > 0 || job->trace->trimmed_bytes > 0;
    return job->read_percent < 100;
}

static bool transfers(const struct job *job, enum os_io_type type)
{
    if (type == OS_IO_READ)
        return job->trace || job->read_percent > 0;
    return job->trace ? job->trace->written_bytes > 0 : job->read_percent < 100 && !job->trim;
}

size_t job_lane_bytes(const struct job *job, enum os_io_type type)
{
    size_t bytes = job->trace ? job->trace->max_transfer_bytes : job->block_bytes;

    return transfers(job, type) ? howmany(bytes, PAGE_BYTES) * PAGE_BYTES : 0;
}

static const char *queue_fault(const struct job *job, char *reason, size_t size)
{
    if (job->depth < 1 || job->depth > OS_MAX_QUEUE_DEPTH)
        return format_text(reason, size, "a queue depth of %u is not possible; use 1 to %d",
                           job->depth, OS_MAX_QUEUE_DEPTH);
    if (job->threads < 1 || job->threads > OS_MAX_QUEUES)
        return format_text(reason, size, "%u threads are not possible; use 1 to %d", job->threads,
                           OS_MAX_QUEUES);
    if (job->threads > 1 && (job->trace || job->interval_bytes))
        return format_text(reason, size, "%s cannot be shared between threads; use one thread",
                           job->trace ? "a trace" : "a time series by bytes");
    return NULL;
}

static const char *span_fault(const struct job *job, const struct os_storage *storage, char *reason,
                              size_t size)
{
    if (job->offset_bytes % storage->block_bytes != 0)
        return format_text(reason, size,
                           "the span begins at byte %" PRIu64
                           ", within a block; use a multiple of %" PRIu32,
                           job->offset_bytes, storage->block_bytes);
    if (job->span_bytes > UINT64_MAX - job->offset_bytes ||
        job->offset_bytes + job->span_bytes > storage->size_bytes)
        return format_text(reason, size,
                           "a span of %" PRIu64 " bytes from byte %" PRIu64
                           " does not fit in the target's %" PRIu64 "; use a smaller span",
                           job->span_bytes, job->offset_bytes, storage->size_bytes);
    return NULL;
}

static const char *trace_fault(const struct job *job, const struct os_storage *storage,
                               char *reason, size_t size)
{
    const struct io_trace *trace = job->trace;
    uint64_t room_bytes =
        job->span_bytes ? job->span_bytes : storage->size_bytes - job->offset_bytes;

    if (trace->count == 0)
        return format_text(reason, size, "the trace holds no I/O; record it again");
    if (trace->end_bytes > room_bytes)
        return format_text(reason, size,
                           "the trace reaches byte %" PRIu64 ", past the %" PRIu64
                           " that it has; replay it on a larger target",
                           trace->end_bytes, room_bytes);
    for (size_t i = 0; i < trace->count; i++) {
        const struct traced_io *io = &trace->ios[i];

        if (io->type != OS_IO_FLUSH &&
            (io->offset_bytes % storage->block_bytes || io->length_bytes % storage->block_bytes))
            return format_text(reason, size,
                               "I/O %zu of the trace (%" PRIu32 " bytes at %" PRIu64
                               ") is not in whole blocks of %" PRIu32
                               "; replay it on a target with smaller blocks",
                               i + 1, io->length_bytes, io->offset_bytes, storage->block_bytes);
    }
    return NULL;
}

static const char *pattern_fault(const struct job *job, const struct os_storage *storage,
                                 char *reason, size_t size)
{
    bool only_trims = job->trim && job->read_percent == 0;

    if (job->read_percent > 100)
        return format_text(reason, size, "%u%% of the I/O cannot be reads; use 0 to 100",
                           job->read_percent);
    if (job->block_bytes == 0 || job->block_bytes % storage->block_bytes != 0)
        return format_text(reason, size,
                           "the target cannot do I/O of %" PRIu32
                           " bytes; use a block size that is a multiple of %" PRIu32,
                           job->block_bytes, storage->block_bytes);
    if (job->block_bytes > JOB_MAX_BLOCK_BYTES && !only_trims)
        return format_text(reason, size,
                           "a block of %" PRIu32 " bytes is too large; use at most %d MiB",
                           job->block_bytes, JOB_MAX_BLOCK_BYTES / MIB);
    if (job->span_bytes < job->block_bytes)
        return format_text(reason, size,
                           "a span of %" PRIu64 " bytes holds no block of %" PRIu32
                           "; use a larger span or a smaller block size",
                           job->span_bytes, job->block_bytes);
    if (!job->time_ns && !job->total_bytes)
        return format_text(reason, size, "the job would never end; give it a time or a size");
    return NULL;
}

static const char *pace_fault(const struct job *job, char *reason, size_t size)
{
    bool bursts = job->burst_bytes || job->duty != 0;

    if (job->rate_iops != 0 &&
        !(job->rate_iops >= MIN_RATE_IOPS && job->rate_iops <= MAX_RATE_IOPS))
        return format_text(reason, size, "a rate of %g IOPS is not possible; use %g to %.0f",
                           job->rate_iops, MIN_RATE_IOPS, MAX_RATE_IOPS);
    if (job->duty != 0 && !(job->duty >= MIN_DUTY && job->duty < 1))
        return format_text(reason, size,
                           "a duty cycle of %g%% is not possible; use %g%% to under 100%%",
                           job->duty * 100, MIN_DUTY * 100);
    if ((job->trace != NULL) + bursts + (job->rate_iops != 0) > 1)
        return format_text(reason, size,
                           "a fixed rate, bursts and a trace each set the pace; use one of them");
    if (bursts && job->burst_bytes < (uint64_t)job->block_bytes * job->threads)
        return format_text(reason, size,
                           "a burst needs a block for each thread; use a burst of at least %" PRIu64
                           " bytes",
                           (uint64_t)job->block_bytes * job->threads);
    return NULL;
}

static const char *buffer_fault(const struct job *job, char *reason, size_t size)
{
    uint64_t slot_bytes =
        (uint64_t)job_lane_bytes(job, OS_IO_READ) + job_lane_bytes(job, OS_IO_WRITE);
    uint64_t bytes = slot_bytes * job->depth * job->threads;

    if (bytes <= JOB_MAX_BUFFER_BYTES)
        return NULL;
    return format_text(reason, size,
                       "the I/O in flight needs %" PRIu64
                       " MiB of buffers, and the limit is %d MiB; use a lower queue depth%s",
                       howmany(bytes, MIB), JOB_MAX_BUFFER_BYTES / MIB,
                       job->trace ? "" : ", fewer threads or a smaller block size");
}

const char *job_fault(const struct job *job, const struct os_storage *storage, char *reason,
                      size_t size)
{
    bool faulty = queue_fault(job, reason, size) || span_fault(job, storage, reason, size) ||
                  (job->trace ? trace_fault : pattern_fault)(job, storage, reason, size) ||
                  pace_fault(job, reason, size) || buffer_fault(job, reason, size);

    return faulty ? reason : NULL;
}
