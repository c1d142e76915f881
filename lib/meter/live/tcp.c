#include "meter/live/tcp.h"

#include <math.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    FIRST_CAPACITY = 4096,
    MAX_REPLY_BYTES = 2 * 1024 * 1024,
};

static int await(struct live_meter *meter, int fd, short events, double deadline_s)
{
    struct pollfd wanted = {.fd = fd, .events = events};
    double left_s;

    while ((left_s = deadline_s - live_now_s(meter)) > 0)
        if (poll(&wanted, 1, (int)ceil(left_s * 1e3)) > 0)
            return 0;
    return -ETIMEDOUT;
}

/* Cuts `address` in two. `*port` stays as it is if there is none. */
static bool split_address(char *address, const char **host, const char **port)
{
    char *end = address + strcspn(address, *address == '[' ? "]" : ":");
    uint64_t number;

    *host = address;
    if (*address == '[') {
        if (!*end)
            return false;
        *host = address + 1;
        *end++ = '\0';
    }
    if (*end == ':') {
        *end = '\0';
        *port = end + 1;
    }
    return **host && !*end && parse_unsigned(*port, &number) && number && number <= UINT16_MAX;
}

static int connect_to(struct live_meter *meter, const struct addrinfo *address, double deadline_s)
{
    int fd = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    int refusal = 0;

    if (fd < 0)
        return -errno;
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));

    int error = connect(fd, address->ai_addr, address->ai_addrlen) == 0 ? 0 : -errno;
    if (error == -EINPROGRESS && !(error = await(meter, fd, POLLOUT, deadline_s))) {
        getsockopt(fd, SOL_SOCKET, SO_ERROR, &refusal, &(socklen_t){sizeof(refusal)});
        error = -refusal;
    }
    if (error)
        close(fd);
    return error ? error : fd;
}

int tcp_connect(struct live_meter *meter, struct tcp_link *link, const char *default_port)
{
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *addresses;
    const char *host, *port = default_port;
    char address[SPEC_SIZE];

    *link = (struct tcp_link){.fd = -EHOSTUNREACH, .broken = true};
    format_text(address, sizeof(address), "%s", meter->spec.argument);
    if (!split_address(address, &host, &port))
        return live_fail(meter, -EINVAL, "bad address; write HOST, HOST:PORT or [IPV6]:PORT");

    int status = getaddrinfo(host, port, &hints, &addresses);
    if (status)
        return live_fail(meter, -EHOSTUNREACH, "cannot find %s: %s; check the name", host,
                         gai_strerror(status));

    double deadline_s = live_now_s(meter) + live_timeout_s(meter);
    for (const struct addrinfo *next = addresses; next && link->fd < 0; next = next->ai_next)
        link->fd = connect_to(meter, next, deadline_s);
    freeaddrinfo(addresses);
    if (link->fd < 0)
        return live_fail(meter, link->fd,
                         "cannot connect to port %s of %s: %s; check the address, and that the "
                         "meter or its server is on",
                         port, host, strerror(-link->fd));
    link->broken = false;
    return 0;
}

void tcp_close(struct tcp_link *link)
{
    if (link->fd >= 0)
        close(link->fd);
    free(link->reply);
    *link = (struct tcp_link){.fd = -1, .broken = true};
}

int tcp_send(struct live_meter *meter, struct tcp_link *link, const char *command)
{
    char line[SPEC_SIZE + 64];
    size_t length = strlen(format_text(line, sizeof(line), "%s\n", command));

    /* One short line at a time always fits the socket's buffer. */
    if (send(link->fd, line, length, MSG_NOSIGNAL) == (ssize_t)length)
        return 0;
    link->broken = true;
    return live_fail(meter, -ECONNRESET, "it disconnected; check the meter and its cable");
}

static bool grow(struct tcp_link *link)
{
    size_t capacity = link->capacity ? 2 * link->capacity : FIRST_CAPACITY;
    char *reply = capacity <= MAX_REPLY_BYTES ? realloc(link->reply, capacity) : NULL;

    if (reply) {
        link->reply = reply;
        link->capacity = capacity;
    }
    return reply;
}

static bool cut_terminator(char *reply, size_t used, const char *terminator)
{
    size_t length = strlen(terminator);

    if (used == 1)
        length = *reply == terminator[length - 1] ? 1 : 2;
    else if (used >= length && memcmp(reply + used - length, terminator, length) != 0)
        return false;
    if (used < length)
        return false;
    /* A NUL would hide the rest of the reply from the parsers. */
    for (char *zero = reply; (zero = memchr(zero, 0, used - (size_t)(zero - reply)));)
        *zero = '?';
    reply[used - length] = '\0';
    return true;
}

static int receive(struct live_meter *meter, struct tcp_link *link, const char *command,
                   const char *terminator)
{
    double deadline_s = live_now_s(meter) + live_timeout_s(meter);

    for (size_t used = 0; !used || !cut_terminator(link->reply, used, terminator);) {
        if (used == link->capacity && !grow(link))
            return live_fail(meter, -EMSGSIZE, "its reply to '%s' has no end; check the port",
                             command);
        if (await(meter, link->fd, POLLIN, deadline_s))
            return live_fail(meter, -ETIMEDOUT,
                             "it did not answer '%s' within %g s; check the meter, or raise "
                             ",timeout=TIME",
                             command, live_timeout_s(meter));

        ssize_t count = recv(link->fd, link->reply + used, link->capacity - used, 0);
        if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
            return live_fail(meter, -ECONNRESET, "it disconnected; check the meter and its cable");
        used += (size_t)MAX(count, 0);
    }
    trim_end(link->reply);
    return 0;
}

int tcp_ask(struct live_meter *meter, struct tcp_link *link, const char *command,
            const char *terminator)
{
    int error = link->broken ? -EPIPE : tcp_send(meter, link, command);

    if (!error)
        error = receive(meter, link, command, terminator);
    link->broken = error != 0;
    return error;
}
