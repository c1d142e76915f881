#include "transport.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "sim/bytes.h"

/* A timer fires late by about this much, so the last stretch is polled. */
#define SPIN_NS (200 * NS_PER_US)

enum {
    PDU_INITIALIZE = 0,
    PDU_INITIALIZED = 1,
    PDU_COMMAND = 4,
    PDU_RESPONSE = 5,
    PDU_DATA_TO_HOST = 7,
    FLAG_LAST_DATA = 4,
    DO_NOT_RETRY = 0x4000,

    COMMON_HEADER_BYTES = 8,
    COMMAND_HEADER_BYTES = COMMON_HEADER_BYTES + COMMAND_BYTES,
    INITIALIZE_BYTES = 128,
    RESPONSE_BYTES = 24,
    DATA_HEADER_BYTES = 24,
    MAX_PDU_BYTES = COMMAND_HEADER_BYTES + MAX_TRANSFER_BYTES,
    MAX_CONNECTIONS = 64,
};

struct reply {
    struct reply *next;
    uint64_t due_ns;
    size_t size;
    size_t sent;
    uint8_t bytes[];
};

struct connection {
    int socket;
    struct queue queue;
    struct reply *replies; /* by due time */
    bool blocked;          /* the first reply waits for room in the socket */
    size_t received;
    uint8_t input[MAX_PDU_BYTES];
};

struct server {
    struct target *target;
    int listener;
    struct connection *connections[MAX_CONNECTIONS];
    size_t count;
};

uint64_t monotonic_ns(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * NS_PER_S + (uint64_t)now.tv_nsec;
}

int transport_listen(unsigned *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof(address);
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);

    if (listener < 0)
        return -errno;
    if (bind(listener, (struct sockaddr *)&address, size) < 0 ||
        listen(listener, MAX_CONNECTIONS) < 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) < 0) {
        int error = -errno;

        close(listener);
        return error;
    }
    *port = ntohs(address.sin_port);
    return listener;
}

static void put_header(uint8_t *pdu, uint8_t type, uint8_t header_bytes, size_t data_bytes)
{
    pdu[0] = type;
    pdu[1] = type == PDU_DATA_TO_HOST ? FLAG_LAST_DATA : 0;
    pdu[2] = header_bytes;
    pdu[3] = data_bytes ? header_bytes : 0;
    put_le(pdu + 4, 4, header_bytes + data_bytes);
}

static void schedule(struct connection *connection, struct reply *reply)
{
    struct reply **link = &connection->replies;

    while (*link && ((*link)->due_ns <= reply->due_ns || (*link)->sent))
        link = &(*link)->next;
    reply->next = *link;
    *link = reply;
}

/* Answers with no digests and no alignment. */
static bool handle_initialize(struct connection *connection)
{
    struct reply *reply = calloc(1, sizeof(*reply) + INITIALIZE_BYTES);

    if (!reply)
        return false;
    reply->size = INITIALIZE_BYTES;
    put_header(reply->bytes, PDU_INITIALIZED, INITIALIZE_BYTES, 0);
    put_le(reply->bytes + 12, 4, MAX_TRANSFER_BYTES);
    schedule(connection, reply);
    return true;
}

static void fill_reply(struct reply *reply, const struct queue *queue,
                       const struct request *request, unsigned status)
{
    size_t data_bytes = status ? 0 : target_reply_bytes(request->command);
    uint64_t command_id = get_le(request->command + 2, 2);
    uint8_t *response = reply->bytes;

    if (data_bytes) {
        put_header(reply->bytes, PDU_DATA_TO_HOST, DATA_HEADER_BYTES, data_bytes);
        put_le(reply->bytes + 8, 2, command_id);
        put_le(reply->bytes + 16, 4, data_bytes);
        response += DATA_HEADER_BYTES + data_bytes;
    }
    put_header(response, PDU_RESPONSE, RESPONSE_BYTES, 0);
    put_le(response + 8, 8, request->result);
    put_le(response + 16, 2, queue->head);
    put_le(response + 18, 2, queue->id);
    put_le(response + 20, 2, command_id);
    put_le(response + 22, 2, status ? (status | DO_NOT_RETRY) << 1 : 0);
    reply->size = (size_t)(response - reply->bytes) + RESPONSE_BYTES;
    reply->due_ns = request->done_ns;
}

static bool handle_command(struct target *target, struct connection *connection, const uint8_t *pdu,
                           size_t size, uint64_t arrival_ns)
{
    const uint8_t *command = pdu + COMMON_HEADER_BYTES;
    struct reply *reply = calloc(1, sizeof(*reply) + DATA_HEADER_BYTES +
                                        target_reply_bytes(command) + RESPONSE_BYTES);

    if (!reply)
        return false;

    struct request request = {
        .command = command,
        .data_in = pdu + COMMAND_HEADER_BYTES,
        .data_in_bytes = size - COMMAND_HEADER_BYTES,
        .data_out = reply->bytes + DATA_HEADER_BYTES,
        .arrival_ns = arrival_ns,
    };
    pthread_mutex_lock(&target->drive_lock);
    unsigned status = target_execute(target, &connection->queue, &request);
    pthread_mutex_unlock(&target->drive_lock);
    if (request.done_ns == SIM_NEVER) {
        free(reply);
        return true;
    }
    fill_reply(reply, &connection->queue, &request, status);
    schedule(connection, reply);
    return true;
}

static bool handle_pdu(struct target *target, struct connection *connection, const uint8_t *pdu,
                       size_t size, uint64_t arrival_ns)
{
    if (pdu[0] == PDU_INITIALIZE && size == INITIALIZE_BYTES)
        return handle_initialize(connection);
    if (pdu[0] == PDU_COMMAND && size >= COMMAND_HEADER_BYTES)
        return handle_command(target, connection, pdu, size, arrival_ns);
    return false;
}

/* This and send_due() return false when the connection is over. */
static bool receive(struct target *target, struct connection *connection)
{
    ssize_t count = recv(connection->socket, connection->input + connection->received,
                         sizeof(connection->input) - connection->received, 0);
    uint64_t arrival_ns = monotonic_ns();
    size_t used = 0;

    if (count <= 0)
        return count < 0 && errno == EAGAIN;
    connection->received += (size_t)count;
    while (connection->received - used >= COMMON_HEADER_BYTES) {
        const uint8_t *pdu = connection->input + used;
        size_t size = (size_t)get_le(pdu + 4, 4);

        if (size <= MAX_PDU_BYTES && size > connection->received - used)
            break;
        if (size > MAX_PDU_BYTES || !handle_pdu(target, connection, pdu, size, arrival_ns))
            return false;
        used += size;
    }
    connection->received -= used;
    memmove(connection->input, connection->input + used, connection->received);
    return true;
}

static void drop_first_reply(struct connection *connection)
{
    struct reply *reply = connection->replies;

    connection->replies = reply->next;
    free(reply);
}

static bool send_due(struct connection *connection)
{
    connection->blocked = false;
    while (connection->replies && connection->replies->due_ns <= monotonic_ns()) {
        struct reply *reply = connection->replies;
        ssize_t count = send(connection->socket, reply->bytes + reply->sent,
                             reply->size - reply->sent, MSG_NOSIGNAL);

        if (count < 0) {
            connection->blocked = errno == EAGAIN;
            return connection->blocked;
        }
        reply->sent += (size_t)count;
        if (reply->sent == reply->size)
            drop_first_reply(connection);
    }
    return true;
}

static void accept_connection(struct server *server)
{
    int accepted = accept4(server->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);

    if (accepted < 0)
        return;

    struct connection *connection =
        server->count < MAX_CONNECTIONS ? calloc(1, sizeof(*connection)) : NULL;
    if (!connection) {
        close(accepted);
        return;
    }
    setsockopt(accepted, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    connection->socket = accepted;
    server->connections[server->count++] = connection;
}

static void close_connection(struct server *server, size_t index)
{
    struct connection *connection = server->connections[index];

    while (connection->replies)
        drop_first_reply(connection);
    close(connection->socket);
    free(connection);
    server->connections[index] = server->connections[--server->count];
}

/* Fills one event for each connection, and then the listener's. */
static int wait_for_work(const struct server *server, struct pollfd *events, const sigset_t *mask)
{
    uint64_t due_ns = SIM_NEVER;

    for (size_t i = 0; i < server->count; i++) {
        const struct connection *connection = server->connections[i];

        events[i] = (struct pollfd){.fd = connection->socket,
                                    .events = connection->blocked ? POLLIN | POLLOUT : POLLIN};
        if (connection->replies && !connection->blocked)
            due_ns = MIN(due_ns, connection->replies->due_ns);
    }
    events[server->count] = (struct pollfd){.fd = server->listener, .events = POLLIN};
    /* Only while no reply waits, so that logging delays none. */
    if (due_ns == SIM_NEVER && server->target->log)
        fflush(server->target->log);

    uint64_t spin_until_ns = monotonic_ns() + SPIN_NS;
    uint64_t wait_ns = due_ns > spin_until_ns ? due_ns - spin_until_ns : 0;
    struct timespec timeout = {(time_t)(wait_ns / NS_PER_S), (long)(wait_ns % NS_PER_S)};
    if (ppoll(events, server->count + 1, due_ns == SIM_NEVER ? NULL : &timeout, mask) < 0)
        return -errno;
    return 0;
}

static void do_work(struct server *server, const struct pollfd *events)
{
    bool has_caller = events[server->count].revents;

    /* Backwards, because closing one moves the last into its place. */
    for (size_t i = server->count; i-- > 0;) {
        struct connection *connection = server->connections[i];

        if ((events[i].revents && !receive(server->target, connection)) || !send_due(connection))
            close_connection(server, i);
    }
    if (has_caller)
        accept_connection(server);
}

int transport_serve(struct target *target, int listener, const sigset_t *wait_mask)
{
    struct server server = {.target = target, .listener = listener};
    struct pollfd events[MAX_CONNECTIONS + 1] = {0};
    int error;

    while ((error = wait_for_work(&server, events, wait_mask)) == 0)
        do_work(&server, events);
    while (server.count)
        close_connection(&server, server.count - 1);
    return error == -EINTR ? 0 : error;
}
