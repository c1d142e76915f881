/*
 * Counts a controller's commands at the driver's tracepoint. perf events, unlike a trace instance,
 * end with the process, so even a crash leaves tracing as it was.
 */
#include "os/linux.h"

#include <fcntl.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define TRACEPOINT_ID_FILE "events/nvme/nvme_setup_cmd/id"

struct counter {
    size_t cpu_count;
    int fds[];
};

/* Where tracefs is not mounted, a detached mount shows it to this process alone. */
static int read_id_privately(struct os *os, uint64_t *id)
{
    int mount = linux_mount_tracefs();

    if (mount < 0)
        return mount;

    int error = os_read_number(os, id, "/proc/self/fd/%d/" TRACEPOINT_ID_FILE, mount);
    close(mount);
    return error;
}

static void end_counter(void *state)
{
    struct counter *counter = state;

    for (size_t i = 0; i < counter->cpu_count; i++)
        close(counter->fds[i]);
    free(counter);
}

static int add_cpu(struct counter *counter, uint64_t id, int cpu, const char *filter)
{
    struct perf_event_attr event = {
        .type = PERF_TYPE_TRACEPOINT,
        .size = sizeof(event),
        .config = id,
    };
    int fd = (int)syscall(SYS_perf_event_open, &event, -1, cpu, -1, PERF_FLAG_FD_CLOEXEC);

    if (fd < 0)
        return errno == ENODEV ? 0 : -errno; /* ENODEV: the CPU is offline */
    counter->fds[counter->cpu_count++] = fd;
    return ioctl(fd, PERF_EVENT_IOC_SET_FILTER, filter) == 0 ? 0 : -errno;
}

int linux_open_counter(struct os *os, unsigned instance, enum os_counter kind)
{
    static const char *const conditions[] = {
        /* All but Keep Alive. */
        [OS_COUNT_COMMANDS] = "qid != 0 || opcode != 0x18",
        /* Create I/O Completion Queue on PCIe, Connect on fabrics. */
        [OS_COUNT_QUEUE_SETUPS] = "(qid == 0 && opcode == 5) || (opcode == 0x7f && fctype == 1)",
    };
    long cpus = MAX(sysconf(_SC_NPROCESSORS_CONF), 1);
    char filter[128];
    uint64_t id = 0;

    int error = os_read_number(os, &id, "/sys/kernel/tracing/" TRACEPOINT_ID_FILE);
    if (error)
        error = read_id_privately(os, &id);
    if (error)
        return error;

    struct counter *counter = calloc(1, sizeof(*counter) + (size_t)cpus * sizeof(int));
    if (!counter)
        return -ENOMEM;
    format_text(filter, sizeof(filter), "ctrl_id == %u && (%s)", instance, conditions[kind]);
    for (int cpu = 0; cpu < cpus && !error; cpu++)
        error = add_cpu(counter, id, cpu, filter);
    if (error || counter->cpu_count == 0) {
        end_counter(counter);
        return error ? error : -ENODEV;
    }
    return linux_adopt(os, (struct linux_resource){-1, counter, end_counter});
}

int linux_read_counter(struct os *os, int handle, uint64_t *count)
{
    const struct counter *counter = linux_resource(os, handle)->state;

    *count = 0;
    for (size_t i = 0; i < counter->cpu_count; i++) {
        uint64_t cpu_count;

        if (read(counter->fds[i], &cpu_count, sizeof(cpu_count)) != sizeof(cpu_count))
            return -EIO;
        *count += cpu_count;
    }
    return 0;
}
