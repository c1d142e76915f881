#include "workload/bursts.h"

static const uint64_t MIN_RECHECK_NS = 20 * NS_PER_US;

void bursts_init(struct bursts *bursts, double duty, unsigned threads)
{
    *bursts = (struct bursts){
        .mutex = PTHREAD_MUTEX_INITIALIZER,
        .rest_per_busy = duty > 0 ? (1 - duty) / duty : 0,
        .members = threads,
    };
}

void bursts_release(struct bursts *bursts)
{
    pthread_mutex_destroy(&bursts->mutex);
}

/* If the burst ended now. Another thread's clock may have been read later than this one's. */
static uint64_t rest_ns(const struct bursts *bursts, uint64_t time_ns)
{
    return (uint64_t)((double)(time_ns - MIN(time_ns, bursts->since_ns)) * bursts->rest_per_busy);
}

static void rest_if_all_arrived(struct bursts *bursts, uint64_t time_ns)
{
    if (bursts->arrived == 0 || bursts->arrived < bursts->members)
        return;
    bursts->resume_ns = time_ns + rest_ns(bursts, time_ns);
    bursts->since_ns = time_ns;
    bursts->resting = true;
    bursts->arrived = 0;
    bursts->ended++;
}

void bursts_arrive(struct bursts *bursts, uint64_t time_ns)
{
    pthread_mutex_lock(&bursts->mutex);
    bursts->arrived++;
    rest_if_all_arrived(bursts, time_ns);
    pthread_mutex_unlock(&bursts->mutex);
}

uint64_t bursts_resume_ns(struct bursts *bursts, uint64_t arrivals, uint64_t time_ns)
{
    uint64_t resume_ns = time_ns;

    pthread_mutex_lock(&bursts->mutex);
    if (bursts->ended < arrivals) {
        resume_ns += MAX(rest_ns(bursts, time_ns), MIN_RECHECK_NS);
    } else if (time_ns < bursts->resume_ns) {
        resume_ns = bursts->resume_ns;
    } else if (bursts->resting) {
        bursts->rested_ns += time_ns - bursts->since_ns;
        bursts->since_ns = time_ns;
        bursts->resting = false;
    }
    pthread_mutex_unlock(&bursts->mutex);
    return resume_ns;
}

void bursts_leave(struct bursts *bursts, uint64_t arrivals, uint64_t time_ns)
{
    pthread_mutex_lock(&bursts->mutex);
    bursts->members--;
    if (bursts->ended < arrivals)
        bursts->arrived--;
    rest_if_all_arrived(bursts, time_ns);
    pthread_mutex_unlock(&bursts->mutex);
}

uint64_t bursts_busy_ns(const struct bursts *bursts, uint64_t end_ns)
{
    return (bursts->resting ? bursts->since_ns : end_ns) - bursts->rested_ns;
}
