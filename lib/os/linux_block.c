/* Timed reads. io_uring lets a read be given up on; where it is unavailable, pread serves. */
#include "os/linux.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include <liburing.h>

struct reader {
    struct io_uring ring;
    bool has_ring;
    bool abandoned;
    /* Mapped, not allocated: an abandoned read may yet land in these pages. */
    uint8_t *buffer;
};

static void end_reader(void *state)
{
    struct reader *reader = state;

    if (reader->has_ring)
        io_uring_queue_exit(&reader->ring);
    if (reader->buffer != MAP_FAILED)
        munmap(reader->buffer, OS_READ_MAX_BYTES);
    free(reader);
}

static bool start_ring(struct reader *reader, int fd)
{
    struct iovec buffer = {reader->buffer, OS_READ_MAX_BYTES};

    if (io_uring_queue_init(2, &reader->ring, IORING_SETUP_COOP_TASKRUN) != 0 &&
        io_uring_queue_init(2, &reader->ring, 0) != 0)
        return false;
    if (reader->ring.features & IORING_FEAT_EXT_ARG &&
        io_uring_register_buffers(&reader->ring, &buffer, 1) == 0 &&
        io_uring_register_files(&reader->ring, &fd, 1) == 0)
        return true;
    io_uring_queue_exit(&reader->ring);
    return false;
}

int linux_open_namespace(struct os *os, const char *path)
{
    int handle = linux_open(os, path, O_RDONLY | O_DIRECT);

    if (handle < 0)
        return handle;

    struct linux_resource *resource = linux_resource(os, handle);
    struct reader *reader = calloc(1, sizeof(*reader));
    if (reader) {
        resource->state = reader;
        resource->end = end_reader;
        reader->buffer = mmap(NULL, OS_READ_MAX_BYTES, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    }
    if (!reader || reader->buffer == MAP_FAILED) {
        os_release(os, &handle);
        return -ENOMEM;
    }
    reader->has_ring = start_ring(reader, resource->fd);
    return handle;
}

/* The bytes read, or a negative errno. */
static int read_by_ring(struct os *os, struct reader *reader, struct os_read *read)
{
    struct __kernel_timespec timeout = {(int64_t)(read->timeout_ns / NS_PER_S),
                                        (long long)(read->timeout_ns % NS_PER_S)};
    struct io_uring_sqe *request = io_uring_get_sqe(&reader->ring);
    struct io_uring_cqe *completion = NULL;
    int status;

    io_uring_prep_read_fixed(request, 0, reader->buffer, read->length_bytes, read->offset_bytes, 0);
    io_uring_sqe_set_flags(request, IOSQE_FIXED_FILE);

    read->start_ns = linux_now_ns(os);
    do {
        status = io_uring_submit_and_wait_timeout(&reader->ring, &completion, 1, &timeout, NULL);
        read->latency_ns = linux_now_ns(os) - read->start_ns;
    } while (!completion && (status >= 0 || status == -EINTR) &&
             read->latency_ns < read->timeout_ns);

    if (!completion) {
        reader->abandoned = true;
        return status >= 0 || status == -ETIME || status == -EINTR ? -ETIMEDOUT : status;
    }
    status = completion->res;
    io_uring_cqe_seen(&reader->ring, completion);
    return status;
}

static int read_by_pread(struct os *os, int fd, struct reader *reader, struct os_read *read)
{
    read->start_ns = linux_now_ns(os);

    ssize_t count = pread(fd, reader->buffer, read->length_bytes, (off_t)read->offset_bytes);
    int status = count < 0 ? -errno : (int)count;

    read->latency_ns = linux_now_ns(os) - read->start_ns;
    return read->latency_ns > read->timeout_ns ? -ETIMEDOUT : status;
}

int linux_timed_read(struct os *os, int name_space, struct os_read *read)
{
    const struct linux_resource *resource = linux_resource(os, name_space);
    struct reader *reader = resource->state;

    if (reader->abandoned || read->length_bytes > OS_READ_MAX_BYTES)
        return -EINVAL;

    int count = reader->has_ring ? read_by_ring(os, reader, read)
                                 : read_by_pread(os, resource->fd, reader, read);
    read->data = reader->buffer;
    if (count < 0)
        return count;
    return (uint32_t)count == read->length_bytes ? 0 : -EIO;
}

/* The kernel's own answer covers every mount namespace, swap, LVM and RAID. */
int linux_is_claimed(struct os *os, const char *path)
{
    int fd = open(path, O_RDONLY | O_EXCL | O_CLOEXEC);

    (void)os;
    if (fd < 0)
        return errno == EBUSY ? 1 : -errno;
    close(fd);
    return 0;
}
