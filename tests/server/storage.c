#include "storage.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int storage_open(struct storage *storage, const struct sim_media *media, const char *backing_path)
{
    const struct sim_model *model = media->model;
    uint64_t total_bytes = model->drive.namespaces * model->drive.namespace_bytes;

    *storage = (struct storage){.model = model, .media = media};
    storage->file = backing_path ? open(backing_path, O_RDWR | O_CREAT | O_CLOEXEC, 0666)
                                 : memfd_create("blocks", MFD_CLOEXEC);
    if (storage->file < 0)
        return -errno;
    if (lseek(storage->file, 0, SEEK_END) < (off_t)total_bytes &&
        ftruncate(storage->file, (off_t)total_bytes) < 0)
        return -errno;
    if (backing_path)
        return 0;
    storage->stored = calloc(total_bytes / model->drive.block_bytes / 8 + 1, 1);
    return storage->stored ? 0 : -ENOMEM;
}

/* The namespaces lie end to end in the file. */
static uint64_t file_offset(const struct storage *storage, uint32_t nsid, uint64_t offset_bytes)
{
    const struct sim_drive_model *drive = &storage->model->drive;

    return (nsid - drive->first_nsid) * drive->namespace_bytes + offset_bytes;
}

static int read_file(const struct storage *storage, uint64_t offset, uint8_t *data, size_t size)
{
    return pread(storage->file, data, size, (off_t)offset) == (ssize_t)size ? 0 : -EIO;
}

int storage_read(const struct storage *storage, uint32_t nsid, uint64_t offset_bytes, uint8_t *data,
                 size_t size)
{
    size_t block_bytes = (size_t)storage->model->drive.block_bytes;
    uint64_t start = file_offset(storage, nsid, offset_bytes);
    int error = 0;

    if (!storage->stored)
        return read_file(storage, start, data, size);
    sim_media_read(
        storage->media,
        (struct sim_range){nsid - (uint32_t)storage->model->drive.first_nsid, offset_bytes, size},
        data, SIM_EVERY_BYTE);
    for (size_t done = 0; done < size && !error; done += block_bytes) {
        uint64_t block = (start + done) / block_bytes;

        if (storage->stored[block / 8] >> block % 8 & 1)
            error = read_file(storage, start + done, data + done, block_bytes);
    }
    return error;
}

int storage_write(struct storage *storage, uint32_t nsid, uint64_t offset_bytes,
                  const uint8_t *data, size_t size)
{
    uint64_t block_bytes = storage->model->drive.block_bytes;
    uint64_t start = file_offset(storage, nsid, offset_bytes);

    if (pwrite(storage->file, data, size, (off_t)start) != (ssize_t)size)
        return -EIO;
    if (storage->stored)
        for (uint64_t block = start / block_bytes; block < (start + size) / block_bytes; block++)
            storage->stored[block / 8] |= (uint8_t)(1U << block % 8);
    return 0;
}

void storage_close(struct storage *storage)
{
    if (storage->file >= 0)
        close(storage->file);
    free(storage->stored);
}
