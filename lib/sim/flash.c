/* How fast the flash takes writes: into its cache, past it, and while it collects garbage. */
#include <math.h>

#include "sim/drive.h"

static double capacity_bytes(const struct sim_drive *drive)
{
    return (double)(drive->model.drive.namespaces * drive->model.drive.namespace_bytes);
}

static unsigned count_sizes(const struct sim_cache_model *model)
{
    unsigned count = 0;

    while (count < SIM_MAX_CACHE_SIZES && model->sizes_gb[count])
        count++;
    return count;
}

double sim_cache_size_bytes(const struct sim_drive *drive)
{
    const struct sim_cache_model *model = &drive->model.cache;
    unsigned count = count_sizes(model);

    if (count == 0)
        return 0;

    double place = sim_media_fill(&drive->media) * count;
    unsigned index = MIN((unsigned)place, count - 1);
    double from_gb = (double)model->sizes_gb[index];
    double to_gb =
        index + 1 < count ? (double)model->sizes_gb[index + 1] : MIN(model->full_gb, from_gb);

    return (from_gb + (place - index) * (to_gb - from_gb)) / model->capacity_gb *
           capacity_bytes(drive);
}

static void size_cache(struct sim_drive *drive)
{
    struct sim_flash *flash = &drive->load.flash;
    double count = count_sizes(&drive->model.cache);
    double next = floor(sim_media_fill(&drive->media) * count) + 1;

    flash->cache_size_bytes = sim_cache_size_bytes(drive);
    flash->reopen_fill = next < count ? next / count : INFINITY;
}

static double phase_mb_s(struct sim_drive *drive, double bytes, double fill)
{
    const struct sim_model *model = &drive->model;
    struct sim_flash *flash = &drive->load.flash;

    if (flash->cache_used_bytes == 0 || fill >= flash->reopen_fill) {
        flash->cache_used_bytes = 0;
        size_cache(drive);
    }
    if (flash->cache_used_bytes < flash->cache_size_bytes || flash->cache_size_bytes == 0) {
        flash->cache_used_bytes = MIN(flash->cache_used_bytes + bytes, flash->cache_size_bytes);
        return model->load.write_mb_s;
    }
    return fill < model->cache.folding_fill ? model->cache.direct_mb_s : model->cache.folding_mb_s;
}

double sim_flash_write_ns(struct sim_drive *drive, uint64_t length_bytes, bool sequential)
{
    const struct sim_load_model *model = &drive->model.load;
    struct sim_flash *flash = &drive->load.flash;
    double bytes = (double)length_bytes;
    double fill = sim_media_fill(&drive->media);
    double plain_ns = 1e3 * bytes / phase_mb_s(drive, bytes, fill);
    double share = MIN(bytes / (model->settling_fraction * capacity_bytes(drive)), 1);

    flash->fragmentation += (!sequential - flash->fragmentation) * share;
    if (sequential)
        return plain_ns;

    double steady_ns = 1e3 * bytes / model->steady_write_mb_s;
    return plain_ns + flash->fragmentation * fill * MAX(steady_ns - plain_ns, 0);
}

/* What is deallocated takes its share of the cache and of the fragmentation with it. */
bool sim_flash_trim(struct sim_drive *drive, struct sim_range range)
{
    struct sim_flash *flash = &drive->load.flash;
    double fill_before = sim_media_fill(&drive->media);

    if (!sim_media_trim(&drive->media, range))
        return false;

    double left = fill_before > 0 ? sim_media_fill(&drive->media) / fill_before : 0;
    flash->cache_used_bytes *= left;
    flash->fragmentation *= left;
    return true;
}
