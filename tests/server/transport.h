/* NVMe/TCP on the loopback address: connections, PDUs, and replies sent on time. */
#pragma once

#include <signal.h>

#include "target.h"

uint64_t monotonic_ns(void);

/* Returns a socket on a free port of 127.0.0.1, or a negative errno. */
int transport_listen(unsigned *port);

/* Serves until a signal outside `wait_mask` is caught. Returns 0 or a negative errno. */
int transport_serve(struct target *target, int listener, const sigset_t *wait_mask);
