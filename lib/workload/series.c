#include "workload/series.h"

#include <stdlib.h>

enum {
    /* A last interval under a tenth of the width joins the one before: it would be noise. */
    SLIVER_DIVISOR = 10,
};

int series_init(struct series *series, const struct job *job)
{
    uint64_t width_ns = job->interval_ns ? job->interval_ns : NS_PER_S;
    uint64_t width = job->interval_bytes ? job->interval_bytes : width_ns;

    *series = (struct series){
        .intervals = malloc(JOB_MAX_INTERVALS * sizeof(struct job_interval)),
        .by_bytes = job->interval_bytes > 0,
        .width = width,
        .boundary = width,
    };
    return series->intervals ? 0 : -ENOMEM;
}

static void absorb(struct job_interval *into, const struct job_interval *from)
{
    into->end_ns = from->end_ns;
    into->ios += from->ios;
    into->bytes += from->bytes;
    into->latency_sum_ns += from->latency_sum_ns;
    into->latency_max_ns = MAX(into->latency_max_ns, from->latency_max_ns);
}

static void widen(struct series *series)
{
    series->count /= 2;
    series->width *= 2;
    for (size_t i = 0; i < series->count; i++) {
        series->intervals[i] = series->intervals[2 * i];
        absorb(&series->intervals[i], &series->intervals[2 * i + 1]);
    }
}

static void close_interval(struct series *series)
{
    series->closed_bytes += series->open.bytes;
    series->intervals[series->count++] = series->open;
    series->open = (struct job_interval){0};
    if (series->count == JOB_MAX_INTERVALS)
        widen(series);
}

void series_advance(struct series *series, uint64_t time_ns)
{
    if (!series->by_bytes) {
        while (time_ns > series->boundary) {
            series->open.end_ns = series->boundary;
            close_interval(series);
            series->boundary += series->width;
        }
    } else if (series->closed_bytes + series->open.bytes >= series->boundary &&
               time_ns > series->open.end_ns) {
        close_interval(series);
        series->boundary = (series->closed_bytes / series->width + 1) * series->width;
    }
}

void series_end(struct series *series, uint64_t time_ns)
{
    series_advance(series, time_ns);
    series->open.end_ns = time_ns;

    uint64_t extent =
        series->by_bytes ? series->open.bytes : time_ns - (series->boundary - series->width);
    if (series->count > 0 && extent <= series->width / SLIVER_DIVISOR)
        absorb(&series->intervals[series->count - 1], &series->open);
    else if (time_ns > 0)
        series->intervals[series->count++] = series->open;
}

void series_merge(struct series *into, const struct series *from)
{
    for (size_t i = 0; i < into->count; i++)
        absorb(&into->intervals[i], &from->intervals[i]);
}
