/* Commands and replies over TCP, each within the meter's timeout. Failures go to live_fail(). */
#pragma once

#include "meter/live/source.h"

struct tcp_link {
    int fd;
    bool broken; /* a reply was lost, so later ones would be taken for the wrong command's */
    char *reply; /* without its terminator */
    size_t capacity;
};

/* To the spec's argument, HOST[:PORT] or [IPV6][:PORT], and nowhere else. */
int tcp_connect(struct live_meter *meter, struct tcp_link *link, const char *default_port);
void tcp_close(struct tcp_link *link);

/* Sends a line, without waiting for a reply. */
int tcp_send(struct live_meter *meter, struct tcp_link *link, const char *command);

/* Sends a line, and reads up to `terminator`; its last character alone is an empty reply. */
int tcp_ask(struct live_meter *meter, struct tcp_link *link, const char *command,
            const char *terminator);
