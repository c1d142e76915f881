/* NVMe 2.3's Interval Power Measurement: the drive's own mean over the last second. */
#include <math.h>
#include <string.h>

#include "meter/live/source.h"

enum {
    OPCODE_GET_LOG = 0x02,
    LOG_SMART = 0x02,
    RETAIN_EVENTS = 1 << 15,
    LOG_BYTES = 512,
    INTERVAL_POWER = 240,
};

/* Just under the drive's own second, so that a caller who polls each second misses none. */
#define SHORTEST_STEP_S 0.9

struct drive {
    int handle;
    double asked_s;
};

/* The power is NAN if the drive does not report it. */
static int ask_drive(struct live_meter *meter, double *power_w)
{
    static const double scales_w[] = {NAN, 1e-4, 1e-2, NAN};
    struct drive *drive = meter->state;
    struct os *os = meter->setup.os;
    uint8_t page[LOG_BYTES] = {0};
    struct os_admin_command command = {
        .opcode = OPCODE_GET_LOG,
        .nsid = UINT32_MAX,
        .cdw10 = (LOG_BYTES / 4 - 1) << 16 | RETAIN_EVENTS | LOG_SMART,
        .data = page,
        .data_bytes = sizeof(page),
    };
    int status = os->ops->admin(os, drive->handle, &command);
    const uint8_t *field = page + INTERVAL_POWER;
    unsigned value = field[0] | (unsigned)field[1] << 8;

    drive->asked_s = live_now_s(meter);
    *power_w = status == 0 && value ? value * scales_w[field[2] & 3] : NAN;
    return MIN(status, 0);
}

static int open_drive(struct nvmepower_context *context, struct live_meter *meter)
{
    struct drive *drive = meter->state;
    struct os *os = meter->setup.os;
    char path[32];
    double power_w = NAN;

    drive->handle = -1;
    if (meter->setup.drive_must_rest)
        return live_refuse(context, meter, -EINVAL,
                           "asking the drive for its power would wake it, and this measurement "
                           "needs it asleep; use an external meter");
    if (meter->setup.controller < 0)
        return live_refuse(context, meter, -EINVAL, "it needs a TARGET; name one, like /dev/nvme0");

    format_text(path, sizeof(path), "/dev/nvme%d", meter->setup.controller);
    drive->handle = os->ops->open_controller(os, path);
    int error = drive->handle < 0 ? drive->handle : ask_drive(meter, &power_w);
    if (error)
        return live_refuse(context, meter, error, "cannot ask %s: %s; %s", path, strerror(-error),
                           error == -EACCES || error == -EPERM ? "run as root" : "see `dmesg`");
    if (isnan(power_w))
        return live_refuse(context, meter, -ENOTSUP,
                           "%s does not report its power, which is optional and new in NVMe 2.3; "
                           "use an external meter",
                           path);
    meter->layout.interval_means = true;
    live_deliver_power(meter, drive->asked_s, power_w);
    return 0;
}

static int read_drive(struct live_meter *meter)
{
    const struct drive *drive = meter->state;
    double step_s = live_now_s(meter) - drive->asked_s;
    double power_w;

    if (step_s < SHORTEST_STEP_S && !meter->stopping)
        return 0;
    if (step_s > 2)
        live_gap(meter, "the drive was not asked for %.0f s, and reports only its last second",
                 step_s);

    int error = ask_drive(meter, &power_w);
    if (error)
        return live_fail(meter, error, "the drive did not answer: %s", strerror(-error));
    if (isnan(power_w))
        live_gap(meter, "the drive reported no power");
    else
        live_deliver_power(meter, drive->asked_s, power_w);
    return 0;
}

static void close_drive(struct live_meter *meter)
{
    struct drive *drive = meter->state;

    os_release(meter->setup.os, &drive->handle);
}

const struct live_source drive_source = {
    .kind = "drive",
    .syntax = "drive",
    .summary = "the drive's own NVMe 2.3 report; asking wakes it",
    .keys = "",
    .uses_handles = true,
    .state_bytes = sizeof(struct drive),
    .open = open_drive,
    .read = read_drive,
    .close = close_drive,
};
