/* Starts the server and speaks NVMe/TCP to it, without a guest. */
#include "support/testing.h"

#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/util.h"
#include "sim/bytes.h"

enum {
    EXIT_SKIPPED = 77,
    HEADER_BYTES = 72,
    DATA_BYTES = 4096,
};

struct command {
    uint8_t opcode;
    uint32_t nsid; /* or the type of a fabrics command */
    uint32_t cdw10;
    uint32_t cdw11;
    uint32_t cdw12;
    uint32_t data_bytes;
};

static const struct command read_first_blocks = {0x02, 1, 0, 0, 7, DATA_BYTES};
static const struct command write_first_blocks = {0x01, 1, 0, 0, 7, DATA_BYTES};
static const struct command enter_ps4 = {0x09, 0, 0x02, 4, 0, 0};

static char power_path[] = "/tmp/nvmepower-power-XXXXXX";
static char log_path[] = "/tmp/nvmepower-log-XXXXXX";
static pid_t server;
static uint16_t port;
static int admin_queue;
static int io_queue;
static uint8_t data[DATA_BYTES];

static void submit(int queue, struct command command)
{
    uint8_t pdu[HEADER_BYTES + DATA_BYTES] = {4, 0, HEADER_BYTES};
    size_t size = HEADER_BYTES + (command.opcode & 1 ? command.data_bytes : 0);

    put_le(pdu + 4, 4, size);
    pdu[8] = command.opcode;
    put_le(pdu + 12, 4, command.nsid);
    put_le(pdu + 40, 4, command.data_bytes);
    put_le(pdu + 48, 4, command.cdw10);
    put_le(pdu + 52, 4, command.cdw11);
    put_le(pdu + 56, 4, command.cdw12);
    memcpy(pdu + HEADER_BYTES, data, DATA_BYTES);
    assert_int_equal(send(queue, pdu, size, MSG_NOSIGNAL), size);
}

static void receive(int queue, uint8_t *buffer, size_t size)
{
    assert_int_equal(recv(queue, buffer, size, MSG_WAITALL), size);
}

/* Returns the status. */
static unsigned run(int queue, struct command command)
{
    uint8_t header[24];

    submit(queue, command);
    receive(queue, header, sizeof(header));
    if (header[0] == 7) {
        receive(queue, data, command.data_bytes);
        receive(queue, header, sizeof(header));
    }
    return get_le(header + 22, 2) >> 1 & 0x7ff;
}

static int connect_queue(uint32_t id)
{
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
    uint8_t greeting[128] = {0, 0, 128, 0, 128};
    int queue = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

    assert_int_equal(connect(queue, (struct sockaddr *)&address, sizeof(address)), 0);
    assert_int_equal(send(queue, greeting, sizeof(greeting), MSG_NOSIGNAL), sizeof(greeting));
    receive(queue, greeting, sizeof(greeting));
    assert_int_equal(run(queue, (struct command){0x7f, 1, id << 16, 31, 0, 1024}), 0);
    return queue;
}

static void attach(void)
{
    admin_queue = connect_queue(0);
    assert_int_equal(run(admin_queue, (struct command){0x7f, 0, 0, 0x14, 1, 0}), 0);
    io_queue = connect_queue(1);
}

static void detach(void)
{
    close(admin_queue);
    close(io_queue);
}

static int start_server(void **model)
{
    char line[16] = "";
    int output[2];

    assert_int_equal(pipe(output), 0);
    server = fork();
    assert_true(server >= 0);
    if (server == 0) {
        dup2(output[1], STDOUT_FILENO);
        execl(SERVER_PATH, SERVER_PATH, (char *)*model, "--power-log", power_path, "--log",
              log_path, NULL);
        _exit(127);
    }
    close(output[1]);
    assert_true(read(output[0], line, sizeof(line) - 1) > 0);
    close(output[0]);
    port = (uint16_t)strtoul(line, NULL, 10);
    attach();
    return 0;
}

static int stop_server(void **state)
{
    int status = -1;

    (void)state;
    kill(server, SIGTERM);
    waitpid(server, &status, 0);
    detach();
    return status;
}

static double read_ms(void)
{
    struct timespec start;
    struct timespec end;

    clock_gettime(CLOCK_MONOTONIC, &start);
    assert_int_equal(run(io_queue, read_first_blocks), 0);
    clock_gettime(CLOCK_MONOTONIC, &end);
    return (double)(end.tv_sec - start.tv_sec) * 1e3 + (double)(end.tv_nsec - start.tv_nsec) / 1e6;
}

static void a_wake_takes_real_time(void **state)
{
    double fastest_ms = INFINITY;

    (void)state;
    assert_int_equal(run(admin_queue, enter_ps4), 0);
    assert_true(read_ms() > 40);
    for (unsigned i = 0; i < 20; i++)
        fastest_ms = fmin(fastest_ms, read_ms());
    assert_true(fastest_ms < 20);
}

static void writes_outlive_a_connection(void **state)
{
    uint8_t expected[DATA_BYTES];

    (void)state;
    assert_int_equal(run(io_queue, read_first_blocks), 0);
    memcpy(expected, data, DATA_BYTES);
    memset(expected + 512, 'x', 512);
    memset(data, 'x', 512);
    assert_int_equal(run(io_queue, (struct command){0x01, 1, 1, 0, 0, 512}), 0);
    detach();
    attach();
    assert_int_equal(run(io_queue, read_first_blocks), 0);
    assert_memory_equal(data, expected, DATA_BYTES);
}

static void bad_input_ends_at_most_its_connection(void **state)
{
    uint8_t empty_pdu[8] = {4};

    (void)state;
    assert_int_equal(run(io_queue, (struct command){0x02, 2, 0, 0, 0, 512}), 0x0b);
    assert_int_equal(run(io_queue, (struct command){0x02, 1, 1 << 21, 0, 0, 512}), 0x80);
    assert_int_equal(run(io_queue, (struct command){0x02, 1, 0, 0, 99, 512}), 0x02);
    assert_int_equal(send(io_queue, empty_pdu, sizeof(empty_pdu), 0), sizeof(empty_pdu));
    assert_int_equal(recv(io_queue, data, 1, 0), 0);
    assert_int_equal(run(admin_queue, enter_ps4), 0);
}

static void a_hung_drive_is_silent_until_the_host_reconnects(void **state)
{
    (void)state;
    for (unsigned i = 0; i < 20; i++) {
        assert_int_equal(run(admin_queue, enter_ps4), 0);
        assert_int_equal(run(io_queue, read_first_blocks), 0);
    }
    assert_int_equal(run(admin_queue, enter_ps4), 0);
    submit(io_queue, read_first_blocks);
    assert_int_equal(poll(&(struct pollfd){io_queue, POLLIN, 0}, 1, 200), 0);
    detach();
    attach();
    assert_int_equal(run(io_queue, read_first_blocks), 0);
}

static unsigned count_logged(const char *name)
{
    FILE *file = fopen(log_path, "re");
    unsigned count = 0;
    char line[128];

    assert_non_null(file);
    while (fgets(line, sizeof(line), file))
        count += strstr(line, name) != NULL;
    fclose(file);
    return count;
}

static void erasing_leaves_zeros_and_a_line_in_the_log(void **state)
{
    uint8_t expected[DATA_BYTES];

    (void)state;
    memset(expected, 'x', DATA_BYTES);
    memcpy(data, expected, DATA_BYTES);
    assert_int_equal(run(io_queue, write_first_blocks), 0);
    assert_int_equal(run(io_queue, (struct command){0x00, 1, 0, 0, 0, 0}), 0);
    put_le(data + 4, 4, 2);
    put_le(data + 8, 8, 1);
    assert_int_equal(run(io_queue, (struct command){0x09, 1, 0, 4, 0, 16}), 0);
    memset(expected + 512, 0, 1024);
    assert_int_equal(run(io_queue, read_first_blocks), 0);
    assert_memory_equal(data, expected, DATA_BYTES);

    assert_int_equal(run(admin_queue, (struct command){0x80, 1, 0, 0, 0, 0}), 0);
    memset(expected, 0, DATA_BYTES);
    assert_int_equal(run(io_queue, read_first_blocks), 0);
    assert_memory_equal(data, expected, DATA_BYTES);
    for (unsigned i = 0; i < 400 && count_logged(" name=read\n") < 2; i++)
        poll(NULL, 0, 10);
    assert_int_equal(count_logged(" name=write\n"), 1);
    assert_int_equal(count_logged(" name=flush\n"), 1);
    assert_int_equal(count_logged(" name=deallocate\n"), 1);
    assert_int_equal(count_logged(" name=format\n"), 1);
}

static void only_the_bad_block_fails(void **state)
{
    const uint32_t bad = 8 << 20 >> 9;

    (void)state;
    assert_int_equal(run(io_queue, (struct command){0x02, 1, bad - 8, 0, 7, DATA_BYTES}), 0);
    assert_int_equal(run(io_queue, (struct command){0x02, 1, bad - 7, 0, 7, DATA_BYTES}), 0x281);
    assert_int_equal(run(io_queue, (struct command){0x01, 1, bad, 0, 7, DATA_BYTES}), 0x280);
    assert_int_equal(run(io_queue, (struct command){0x01, 1, bad + 1, 0, 7, DATA_BYTES}), 0);
}

static void a_vanished_drive_fails_everything_for_good(void **state)
{
    (void)state;
    for (unsigned i = 0; i < 300; i++)
        assert_int_equal(run(io_queue, read_first_blocks), 0);
    assert_int_equal(run(io_queue, read_first_blocks), 0x06);
    detach();
    attach();
    assert_int_equal(run(io_queue, write_first_blocks), 0x06);
    assert_int_equal(run(admin_queue, enter_ps4), 0x06);
}

/* Of the last whole row. */
static double last_logged_w(double *time_s)
{
    FILE *file = fopen(power_path, "re");
    double power_w = NAN;
    char line[64];
    char *end;

    assert_non_null(file);
    assert_non_null(fgets(line, sizeof(line), file));
    assert_string_equal(line, "Time (s),Power (W)\n");
    while (fgets(line, sizeof(line), file) && strchr(line, '\n')) {
        *time_s = strtod(line, &end);
        power_w = strtod(end + 1, NULL);
    }
    fclose(file);
    return power_w;
}

static void the_power_log_follows_a_running_drive(void **state)
{
    double time_s = 0;

    (void)state;
    assert_true(last_logged_w(&time_s) > 0.5);
    assert_int_equal(run(admin_queue, enter_ps4), 0);
    for (unsigned i = 0; i < 400 && last_logged_w(&time_s) > 0.0035; i++)
        poll(NULL, 0, 50);
    assert_float_equal(last_logged_w(&time_s), 0.003, 0.0003);
    assert_true(time_s > 12);
}

/* A package builder's sandbox may have none. */
static bool has_loopback(void)
{
    struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {0}};
    socklen_t size = sizeof(address);
    int probe = socket(AF_INET, SOCK_DGRAM, 0);
    bool works = probe >= 0 && bind(probe, (struct sockaddr *)&address, size) == 0 &&
                 getsockname(probe, (struct sockaddr *)&address, &size) == 0 &&
                 connect(probe, (struct sockaddr *)&address, size) == 0;

    if (probe >= 0)
        close(probe);
    return works;
}

#define SERVED_TEST(test, model)                                                                   \
    cmocka_unit_test_prestate_setup_teardown(test, start_server, stop_server, model)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVED_TEST(a_wake_takes_real_time, "liar"),
        SERVED_TEST(writes_outlive_a_connection, "p31"),
        SERVED_TEST(bad_input_ends_at_most_its_connection, "p31"),
        SERVED_TEST(a_hung_drive_is_silent_until_the_host_reconnects, "hang"),
        SERVED_TEST(erasing_leaves_zeros_and_a_line_in_the_log, DRIVES "bad-block.json"),
        SERVED_TEST(only_the_bad_block_fails, DRIVES "bad-block.json"),
        SERVED_TEST(a_vanished_drive_fails_everything_for_good, DRIVES "vanishing.json"),
        SERVED_TEST(the_power_log_follows_a_running_drive, METERED_MODEL),
    };

    if (!has_loopback())
        return EXIT_SKIPPED;

    if (close(mkstemp(power_path)) < 0 || close(mkstemp(log_path)) < 0)
        return EXIT_FAILURE;

    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    unlink(power_path);
    unlink(log_path);
    return failures;
}
