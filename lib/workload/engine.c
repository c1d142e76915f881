#include "workload/engine.h"

#include <math.h>
#include <stdlib.h>

#include "workload/worker.h"

/* Twice the NVMe driver's own, so that its reset and retry come first. */
static const uint64_t IO_TIMEOUT_NS = 60 * NS_PER_S;
static const uint64_t TICK_NS = 100 * NS_PER_MS;

struct engine {
    struct os *os;
    struct engine_run *run;
    atomic_bool failed;
    struct team teams[MAX_JOBS];
    struct worker *workers[OS_MAX_QUEUES]; /* job by job */
    struct os_queue queues[OS_MAX_QUEUES];
    unsigned worker_count;
};

static int add_workers(struct engine *engine, struct team *team)
{
    /* Or a job that runs again with its seed would write the same data again. */
    uint64_t salt = engine->os->ops->wall_clock_ns(engine->os);

    for (unsigned thread = 0; thread < team->job->threads; thread++) {
        if (engine->worker_count == OS_MAX_QUEUES)
            return -EINVAL;

        struct worker *worker = worker_new(team, thread, engine->worker_count, salt);
        if (!worker)
            return -ENOMEM;
        engine->queues[engine->worker_count] = worker_queue(worker);
        engine->workers[engine->worker_count++] = worker;
    }
    return 0;
}

static int form_teams(struct engine *engine)
{
    int error = 0;

    for (size_t i = 0; i < engine->run->job_count; i++) {
        struct team *team = &engine->teams[i];

        team->job = &engine->run->jobs[i];
        team->failed = &engine->failed;
        atomic_init(&team->start_ns, OS_NEVER);
        bursts_init(&team->bursts, team->job->duty, team->job->threads);
        if (!error)
            error = add_workers(engine, team);
    }
    return error;
}

/* By whichever limit is nearer. */
static double worker_fraction(const struct worker *worker, uint64_t now_ns)
{
    const struct job *job = worker->team->job;
    uint64_t start_ns = atomic_load(&worker->team->start_ns);
    double issued = (double)atomic_load_explicit(&worker->issued, memory_order_relaxed);
    double fraction = 0;

    if (job->trace)
        fraction = issued / (double)job->trace->count;
    else if (job->total_bytes)
        fraction = issued * job->threads * job->block_bytes / (double)job->total_bytes;
    if (job->time_ns && now_ns > start_ns)
        fraction = fmax(fraction, (double)(now_ns - start_ns) / (double)job->time_ns);
    return fraction;
}

static int tick(void *data)
{
    struct engine *engine = data;
    uint64_t now_ns = os_now_ns(engine->os);
    double fraction = 1;

    /* This wakes the workers that sleep through a gap. The failed I/O's own error is returned. */
    if (atomic_load(&engine->failed))
        return -EIO;
    if (!engine->run->tick)
        return 0;
    for (unsigned i = 0; i < engine->worker_count; i++)
        fraction = fmin(fraction, worker_fraction(engine->workers[i], now_ns));
    return engine->run->tick(engine->run->tick_data, fraction);
}

static void add_counts(struct job_outcome *into, const struct job_outcome *from)
{
    for (size_t type = 0; type < JOB_DIRECTIONS; type++) {
        into->directions[type].ios += from->directions[type].ios;
        into->directions[type].bytes += from->directions[type].bytes;
        latency_merge(&into->directions[type].latency, &from->directions[type].latency);
    }
    if (from->wrong_reads &&
        (!into->wrong_reads || from->first_wrong_offset_bytes < into->first_wrong_offset_bytes))
        into->first_wrong_offset_bytes = from->first_wrong_offset_bytes;
    into->checked_reads += from->checked_reads;
    into->blank_reads += from->blank_reads;
    into->wrong_reads += from->wrong_reads;
    if (from->error) {
        into->error = from->error;
        into->failed_type = from->failed_type;
        into->failed_offset_bytes = from->failed_offset_bytes;
    }
}

/* The I/O that has been in flight longest when the queues were given up on. */
static void blame_oldest(const struct worker *worker, struct job_outcome *outcome)
{
    bool is_free[OS_MAX_QUEUE_DEPTH] = {false};
    unsigned depth = worker->team->job->depth;
    uint64_t oldest_ns = OS_NEVER;

    for (unsigned i = worker->in_flight; i < depth; i++)
        is_free[worker->slots[i]] = true;
    for (unsigned slot = 0; slot < depth; slot++) {
        const struct flight *flight = &worker->flights[slot];

        if (!is_free[slot] && flight->start_ns < oldest_ns) {
            oldest_ns = flight->start_ns;
            outcome->error = -ETIMEDOUT;
            outcome->failed_type = flight->io.type;
            outcome->failed_offset_bytes = flight->io.offset_bytes;
        }
    }
}

static void gather(struct engine *engine, struct worker **workers, struct job_outcome *outcome)
{
    struct team *team = workers[0]->team;
    struct series *series = &workers[0]->series;
    uint64_t length_ns = 0;

    for (unsigned i = 0; i < team->job->threads; i++)
        length_ns = MAX(length_ns, workers[i]->time_ns);
    for (unsigned i = 0; i < team->job->threads; i++) {
        add_counts(outcome, &workers[i]->outcome);
        series_end(&workers[i]->series, length_ns);
        if (i > 0)
            series_merge(series, &workers[i]->series);
    }
    outcome->start_ns = atomic_load(&team->start_ns);
    if (outcome->start_ns == OS_NEVER)
        outcome->start_ns = os_now_ns(engine->os);
    outcome->end_ns = outcome->start_ns + length_ns;
    outcome->busy_ns = bursts_busy_ns(&team->bursts, length_ns);
    outcome->overloaded = atomic_load(&team->overloaded);
    outcome->intervals = series->intervals;
    outcome->interval_count = series->count;
    series->intervals = NULL;
}

static int gather_all(struct engine *engine, int error)
{
    struct worker **workers = engine->workers;

    for (unsigned i = 0; error == -ETIMEDOUT && !engine->failed && i < engine->worker_count; i++) {
        blame_oldest(workers[i], &workers[i]->outcome);
        engine->failed = workers[i]->outcome.error != 0;
    }
    for (size_t i = 0; i < engine->run->job_count; i++) {
        struct job_outcome *outcome = &engine->run->outcomes[i];

        gather(engine, workers, outcome);
        workers += engine->run->jobs[i].threads;
        if (outcome->error)
            error = outcome->error;
    }
    return error;
}

static int run_teams(struct engine *engine, int storage, struct os_queue_run *queues)
{
    struct engine_run *run = engine->run;

    run->outcomes = calloc(run->job_count, sizeof(*run->outcomes));
    if (!run->outcomes)
        return -ENOMEM;
    queues->queue_count = engine->worker_count;

    int error = engine->os->ops->run_queues(engine->os, storage, queues);
    run->engine = queues->engine;
    run->fallback = queues->fallback;
    run->depth_limit = queues->depth_limit;
    run->cpu_user_s = queues->cpu_user_s;
    run->cpu_system_s = queues->cpu_system_s;
    return gather_all(engine, error);
}

int engine_run(struct os *os, int storage, struct engine_run *run)
{
    struct engine engine = {.os = os, .run = run};
    struct os_queue_run queues = {
        .queues = engine.queues,
        .timeout_ns = IO_TIMEOUT_NS,
        .tick = tick,
        .tick_data = &engine,
        .tick_ns = TICK_NS,
    };

    run->outcomes = NULL;
    run->engine = run->fallback = NULL;
    run->depth_limit = 0;
    run->cpu_user_s = run->cpu_system_s = NAN;
    if (run->job_count < 1 || run->job_count > MAX_JOBS)
        return -EINVAL;

    int error = form_teams(&engine);
    if (!error)
        error = run_teams(&engine, storage, &queues);
    for (unsigned i = 0; i < engine.worker_count; i++)
        worker_free(engine.workers[i], queues.abandoned);
    for (size_t i = 0; i < run->job_count; i++)
        bursts_release(&engine.teams[i].bursts);
    return error;
}

void engine_run_release(struct engine_run *run)
{
    for (size_t i = 0; run->outcomes && i < run->job_count; i++)
        free(run->outcomes[i].intervals);
    free(run->outcomes);
    run->outcomes = NULL;
}
