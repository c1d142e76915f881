/* libFuzzer's way into a capture, and through it into all that reads a machine. */
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include <nvmepower/nvmepower.h>

#include "base/util.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void expect_reason(struct nvmepower_context *context, int error)
{
    if (error > 0 || (error && !*nvmepower_context_error(context)))
        abort();
}

static void read_machine(struct nvmepower_context *context, const char *target)
{
    static int (*const readers[])(struct nvmepower_context *, const char *,
                                  struct nvmepower_result **) = {
        nvmepower_list, nvmepower_link_show,
        nvmepower_capture, /* runs the audit's reader, and those of each drive */
    };

    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        struct nvmepower_result *result = NULL;

        expect_reason(context, readers[i](context, target, &result));
        nvmepower_result_free(result);
    }
}

static void try_to_change(struct nvmepower_context *context, const char *target)
{
    struct nvmepower_result *result = NULL;
    struct nvmepower_device *device;
    int error = nvmepower_device_open(context, target, &device);

    expect_reason(context, error);
    if (!error && nvmepower_ps_set(device, 0, 0, &result) != -ENOTSUP)
        abort();
    nvmepower_device_close(device);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct nvmepower_context *context = nvmepower_context_new();
    int fd = memfd_create("capture", 0);
    char target[48];

    if (fd < 0 || write(fd, data, size) != (ssize_t)size)
        abort();
    format_text(target, sizeof(target), "/proc/self/fd/%d%s", fd, size % 3 ? "" : "#nvme0");
    read_machine(context, target);
    try_to_change(context, target);
    close(fd);
    nvmepower_context_free(context);
    return 0;
}
