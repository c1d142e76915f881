/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "progress.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "messages.h"
#include "text/format.h"
#include "text/terminal.h"

#define DRAW_INTERVAL_S 0.25
#define BAR_WIDTH 20
#define ERASE_LINE "\r\033[K"

static double now_s(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool would_block(int fd)
{
    struct pollfd waiter = {.fd = fd, .events = POLLOUT};

    return poll(&waiter, 1, 0) != 1;
}

/* Opened anew, since O_NONBLOCK on standard error would reach the shell that shares it. */
static int open_terminal(void)
{
    if (!terminal_is_capable(STDERR_FILENO))
        return -1;

    int fd = open("/proc/self/fd/2", O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    return fd >= 0 ? fd : fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
}

static bool try_write(int fd, const char *text)
{
    return !would_block(fd) && write(fd, text, strlen(text)) > 0;
}

static bool in_background(int fd)
{
    pid_t foreground = tcgetpgrp(fd);

    return foreground > 0 && foreground != getpgrp();
}

static struct text format_remaining(double remaining_s)
{
    if (!isfinite(remaining_s) || remaining_s <= 0)
        return (struct text){0};
    if (remaining_s < 100)
        return text_printf(", about %.0f s left", ceil(remaining_s));
    return text_printf(", about %.0f min left", remaining_s / 60);
}

static void on_progress(void *data, const char *step, double fraction, double remaining_s)
{
    struct progress *progress = data;
    int fd = progress->terminal_fd;
    char bar[BAR_WIDTH + 1] = {0};

    if (now_s() < progress->next_draw_s)
        return;
    progress->next_draw_s = now_s() + DRAW_INTERVAL_S;
    if (in_background(fd))
        return;
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i + 0.5 < fraction * BAR_WIDTH ? '#' : '.';

    struct text line = text_printf("[%s] %3.0f%%  %s%s", bar, fraction * 100, step,
                                   format_remaining(remaining_s).s);
    /* A line that wrapped could not be erased. */
    if (try_write(fd, text_printf(ERASE_LINE "%.*s", terminal_width(fd) - 1, line.s).s))
        progress->drawn = true;
}

static void on_notice(void *data, const char *message)
{
    struct progress *progress = data;
    bool postpone = ftell(progress->backlog) > 0 || would_block(STDERR_FILENO);

    if (!postpone && progress->drawn)
        progress->drawn = !try_write(progress->terminal_fd, ERASE_LINE);
    fprintf(postpone ? progress->backlog : stderr, "nvmepower: warning: %s\n", message);
}

void progress_start(struct progress *progress, struct nvmepower_context *context)
{
    /* A command that ends within the first interval draws nothing. */
    *progress = (struct progress){
        .terminal_fd = open_terminal(),
        .next_draw_s = now_s() + DRAW_INTERVAL_S,
    };
    progress->backlog = must_have(open_memstream(&progress->backlog_text, &progress->backlog_size));
    nvmepower_context_set_notice_handler(context, on_notice, progress);
    if (progress->terminal_fd >= 0)
        nvmepower_context_set_progress_handler(context, on_progress, progress);
}

void progress_stop(struct progress *progress, struct nvmepower_context *context)
{
    nvmepower_context_set_notice_handler(context, NULL, NULL);
    nvmepower_context_set_progress_handler(context, NULL, NULL);
    if (progress->drawn)
        fputs(ERASE_LINE, stderr);
    if (progress->terminal_fd >= 0)
        close(progress->terminal_fd);
    if (fclose(progress->backlog) == 0 && progress->backlog_text)
        fputs(progress->backlog_text, stderr);
    free(progress->backlog_text);
}
