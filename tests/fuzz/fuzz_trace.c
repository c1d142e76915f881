/* libFuzzer's way into the readers of I/O traces; scripts/fuzz builds and runs it. */
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../support/io_trace_promises.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* The size chooses the options, so that an input is a plain trace. */
    const struct io_trace_options options = {.select = size % 7 ? NULL : "259,0",
                                             .waits = (enum io_trace_waits)(size % 3)};
    struct nvmepower_context *context = nvmepower_context_new();
    int fd = memfd_create("trace", 0);
    struct io_trace trace;
    char path[32];

    if (fd < 0 || write(fd, data, size) != (ssize_t)size)
        abort();
    format_text(path, sizeof(path), "/proc/self/fd/%d", fd);
    if (io_trace_load_with(context, path, &options, &trace) == 0) {
        if (!io_trace_fits_soundly(&trace, (1 + size) << 20, size % 2 ? 512 : 4096))
            abort();
        io_trace_release(&trace);
    } else if (!*nvmepower_context_error(context)) {
        abort();
    }
    close(fd);
    nvmepower_context_free(context);
    return 0;
}
