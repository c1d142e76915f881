/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <unistd.h>

/* How long a signalled program waits for a reader that does not read. */
#define OUTPUT_GRACE_S 5

static const int fatal_signals[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGPIPE, SIGUSR1,
                                    SIGUSR2, SIGALRM, SIGXCPU, SIGXFSZ, 0};

static struct nvmepower_context *_Atomic running_context;
static volatile sig_atomic_t first_signal;
static volatile sig_atomic_t printing;
static bool deferring;
static sigset_t original_mask;

static void die_by(int number)
{
    sigset_t only;

    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    /* Process 1 is immune to its own signals. */
    _exit(128 + number);
}

static void on_signal(int number)
{
    if (!first_signal) {
        first_signal = number;
        if (printing)
            alarm(OUTPUT_GRACE_S);
    } else if (printing && number == SIGALRM) {
        die_by(first_signal);
    }
    if (!printing)
        nvmepower_context_cancel(running_context);
}

/* One that was inherited as ignored stays so: nohup relies on that. */
static void handle_fatal_signals(void (*handler)(int), int flags)
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    struct sigaction old;

    sigfillset(&action.sa_mask);
    for (const int *number = fatal_signals; *number; number++)
        if (sigaction(*number, NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(*number, &action, NULL);
}

void signals_defer(struct nvmepower_context *context)
{
    sigset_t stops;

    /* A stopped program would leave the drive in a forced state. */
    sigemptyset(&stops);
    sigaddset(&stops, SIGTSTP);
    sigaddset(&stops, SIGTTIN);
    sigaddset(&stops, SIGTTOU);
    sigprocmask(SIG_BLOCK, &stops, &original_mask);

    running_context = context;
    deferring = true;
    /* No SA_RESTART: the signal has to cut an idle gap short. */
    handle_fatal_signals(on_signal, 0);
}

void signals_begin_output(void)
{
    if (!deferring)
        return;
    /* A repeated signal must not tear the document that is being written. */
    handle_fatal_signals(on_signal, SA_RESTART);
    printing = true;
    if (first_signal)
        alarm(OUTPUT_GRACE_S);
    else
        sigprocmask(SIG_SETMASK, &original_mask, NULL);
}

bool signals_pending(void)
{
    return first_signal != 0;
}

void signals_finish(void)
{
    if (deferring && !first_signal)
        handle_fatal_signals(SIG_DFL, 0);
    if (first_signal)
        die_by(first_signal);
}
