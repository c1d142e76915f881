#include "power_log.h"

#include <math.h>
#include <time.h>

#include "transport.h"

#define WRITE_PERIOD_NS (100 * NS_PER_MS)
/* The drive is not taken past a command that has arrived but has not yet run. */
#define LAG_NS (100 * NS_PER_MS)

enum {
    BATCH_ROWS = 128, /* they fit in the stream's buffer, so a reader meets only whole lines */
};

static void flush(struct power_log *log)
{
    if (fflush(log->file) != 0)
        log->error = -errno;
}

static void write_row(struct power_log *log, double power_w)
{
    const struct sim_meter_model *meter = &log->target->drive.model.meter;

    fprintf(log->file, "%.6f,%.6g\n", (double)++log->rows / meter->rate_hz,
            sim_meter_add_noise(meter, &log->random, power_w));
}

static void write_until(struct power_log *log, uint64_t until_ns)
{
    struct os_power_sample samples[BATCH_ROWS];
    size_t count;

    do {
        pthread_mutex_lock(&log->target->drive_lock);
        sim_drive_advance(&log->target->drive, until_ns);
        count = sim_sampler_take(&log->sampler, until_ns, samples, BATCH_ROWS);
        pthread_mutex_unlock(&log->target->drive_lock);
        for (size_t i = 0; i < count; i++)
            write_row(log, samples[i].power_w);
        flush(log);
    } while (count == BATCH_ROWS);
}

static void *keep_writing(void *data)
{
    struct power_log *log = data;

    while (!log->stopping) {
        nanosleep(&(struct timespec){.tv_nsec = WRITE_PERIOD_NS}, NULL);
        write_until(log, monotonic_ns() - LAG_NS);
    }
    write_until(log, monotonic_ns());
    return NULL;
}

int power_log_start(struct power_log *log, struct target *target, FILE *file)
{
    const struct sim_meter_model *meter = &target->drive.model.meter;
    double true_rate_hz = meter->rate_hz * (1 + meter->log_ppm / 1e6);
    uint64_t lead_rows = (uint64_t)llround(meter->log_lead_s * true_rate_hz);

    *log = (struct power_log){
        .target = target, .file = file, .random = random_stream(target->start_ns, 1)};
    fputs("Time (s),Power (W)\n", file);
    while (log->rows < lead_rows)
        write_row(log, sim_drive_idle_w(&target->drive, 0));
    flush(log);
    if (log->error)
        return log->error;
    sim_sampler_attach(&log->sampler, &target->drive, target->start_ns, 1e9 / true_rate_hz);
    return -pthread_create(&log->writer, NULL, keep_writing, log);
}

int power_log_stop(struct power_log *log)
{
    log->stopping = true;
    pthread_join(log->writer, NULL);
    sim_sampler_detach(&log->sampler, &log->target->drive);
    return fclose(log->file) != 0 ? -errno : log->error;
}
