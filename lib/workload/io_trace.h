/* Recorded or synthetic I/O, in order of time. */
#pragma once

#include "base/context.h"
#include "os/os.h"

struct traced_io {
    uint64_t time_ns; /* from the first I/O */
    uint64_t offset_bytes;
    uint32_t length_bytes;
    uint8_t type; /* an os_io_type */
};

struct io_trace {
    char name[OS_PATH_SIZE];
    const char *format; /* "fio-iolog-2", "fio-iolog-3", "blkparse" or "synthetic" */
    bool timed;         /* false if it has no times: then each I/O follows the last at once */
    struct traced_io *ios;
    size_t count;
    uint64_t end_bytes;          /* the highest offset plus length */
    uint32_t max_transfer_bytes; /* of its reads and writes */
    uint64_t written_bytes;
    uint64_t trimmed_bytes;
};

/*
 * `source` is a file, "-" for standard input, or "synthetic:light", "synthetic:heavy" or
 * "synthetic:office", which `seed` fixes and which keep within `span_bytes`. The trace needs
 * io_trace_release() only after success.
 */
int io_trace_load(struct nvmepower_context *context, const char *source, uint64_t seed,
                  uint64_t span_bytes, struct io_trace *trace);
void io_trace_release(struct io_trace *trace);
