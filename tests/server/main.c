/* nvme-tcp-drive: serves a simulated drive in real time, for the real Linux driver to attach. */
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "power_log.h"
#include "transport.h"

#define MAX_NAMESPACE_BYTES (UINT64_C(1) << 30)

enum {
    EXIT_TROUBLE = 2,
};

struct options {
    const char *model;
    const char *port_path;
    const char *log_path;
    const char *truth_path;
    const char *backing_path;
    const char *power_path;
};

static _Noreturn void fail(const char *subject, int error)
{
    fprintf(stderr, "nvme-tcp-drive: %s: %s\n", subject, strerror(error));
    exit(EXIT_TROUBLE);
}

static _Noreturn void show_usage(FILE *stream, int status)
{
    fputs("Usage: nvme-tcp-drive MODEL [--port-file FILE] [--log FILE] [--truth FILE]"
          " [--backing FILE] [--power-log FILE]\n",
          stream);
    exit(status);
}

static struct options parse_options(int argc, char **argv)
{
    static const struct option known[] = {
        {"port-file", required_argument, NULL, 'p'},
        {"log", required_argument, NULL, 'l'},
        {"truth", required_argument, NULL, 't'},
        {"backing", required_argument, NULL, 'b'},
        {"power-log", required_argument, NULL, 'w'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    struct options options = {0};
    int option;

    while ((option = getopt_long(argc, argv, "h", known, NULL)) != -1) {
        if (option == 'p')
            options.port_path = optarg;
        else if (option == 'l')
            options.log_path = optarg;
        else if (option == 't')
            options.truth_path = optarg;
        else if (option == 'b')
            options.backing_path = optarg;
        else if (option == 'w')
            options.power_path = optarg;
        else if (option == 'h')
            show_usage(stdout, EXIT_SUCCESS);
        else
            show_usage(stderr, EXIT_TROUBLE);
    }
    if (optind != argc - 1)
        show_usage(stderr, EXIT_TROUBLE);
    options.model = argv[optind] + (starts_with(argv[optind], "sim:") ? strlen("sim:") : 0);
    return options;
}

static void load_drive(struct sim_drive *drive, const char *name, uint64_t now_ns)
{
    struct nvmepower_context *context = nvmepower_context_new();
    struct sim_model model;

    if (!context)
        fail(name, ENOMEM);
    if (sim_model_load(context, name, NULL, &model)) {
        fprintf(stderr, "nvme-tcp-drive: %s\n", nvmepower_context_error(context));
        nvmepower_context_free(context);
        exit(EXIT_TROUBLE);
    }
    nvmepower_context_free(context);

    model.drive.namespace_bytes = MIN(model.drive.namespace_bytes, MAX_NAMESPACE_BYTES);
    sim_drive_init(drive, &model, now_ns);
    drive->random = random_stream(now_ns, 0);
    /* The namespace identifiers follow from the serial number. */
    format_text(drive->model.identity.serial, sizeof(model.identity.serial), "%.12s-%d",
                model.identity.serial, getpid());
}

static FILE *create_file(const char *path)
{
    FILE *file = fopen(path, "we");

    if (!file)
        fail(path, errno);
    return file;
}

static void close_file(FILE *file, const char *path)
{
    if (fclose(file) != 0)
        fail(path, errno);
}

static void write_truth(const struct sim_drive *drive, const char *path)
{
    FILE *file = create_file(path);
    const char *separator = "";

    fputs("{\"wake_us\": {", file);
    for (unsigned ps = 0; ps < drive->model.state_count; ps++) {
        if (!drive->model.states[ps].operational) {
            fprintf(file, "%s\"%u\": %.0f", separator, ps, sim_drive_true_wake_us(drive, ps));
            separator = ", ";
        }
    }
    fputs("}, \"idle_w\": {", file);
    for (unsigned ps = 0; ps < drive->model.state_count; ps++)
        fprintf(file, "%s\"%u\": %.6g", ps ? ", " : "", ps, sim_drive_idle_w(drive, ps));
    fputs("}}\n", file);
    close_file(file, path);
}

/* One write, so a file that is not empty is complete. */
static void announce_port(unsigned port, const char *path)
{
    FILE *file = path ? create_file(path) : stdout;

    fprintf(file, "%u\n", port);
    if (path)
        close_file(file, path);
    else
        fflush(file);
}

static void interrupt_wait(int signal_number)
{
    (void)signal_number;
}

/* The signals that end the server arrive only while it waits, under `wait_mask`. */
static void catch_signals(sigset_t *wait_mask)
{
    static const int numbers[] = {SIGTERM, SIGINT, SIGHUP};
    pid_t parent = getppid();
    sigset_t blocked;

    sigemptyset(&blocked);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        sigaddset(&blocked, numbers[i]);
        sigaction(numbers[i], &(struct sigaction){.sa_handler = interrupt_wait}, NULL);
    }
    sigprocmask(SIG_BLOCK, &blocked, NULL);
    sigemptyset(wait_mask);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent)
        raise(SIGTERM);
}

int main(int argc, char **argv)
{
    static struct target target = {.drive_lock = PTHREAD_MUTEX_INITIALIZER};
    static struct power_log power_log;
    struct options options = parse_options(argc, argv);
    sigset_t wait_mask;
    unsigned port = 0;

    catch_signals(&wait_mask);
    prctl(PR_SET_TIMERSLACK, 1UL);
    target.start_ns = monotonic_ns();
    load_drive(&target.drive, options.model, target.start_ns);

    int error = storage_open(&target.storage, &target.drive.media, options.backing_path);
    if (error)
        fail(options.backing_path ? options.backing_path : "storage", -error);
    if (options.log_path)
        target.log = create_file(options.log_path);
    if (options.truth_path)
        write_truth(&target.drive, options.truth_path);
    if (options.power_path && target.drive.model.meter.log)
        error = power_log_start(&power_log, &target, create_file(options.power_path));
    if (error)
        fail(options.power_path, -error);

    int listener = transport_listen(&port);
    if (listener < 0)
        fail("127.0.0.1", -listener);
    announce_port(port, options.port_path);
    error = transport_serve(&target, listener, &wait_mask);
    if (error)
        fail("serving", -error);

    close(listener);
    if (power_log.file)
        error = power_log_stop(&power_log);
    if (error)
        fail(options.power_path, -error);
    storage_close(&target.storage);
    sim_drive_release(&target.drive);
    if (target.log)
        close_file(target.log, options.log_path);
    return EXIT_SUCCESS;
}
