#include "device/link.h"

int link_read(struct nvmepower_device *device, struct link_status *status)
{
    (void)device;
    *status = (struct link_status){0};
    return 0;
}

json_t *link_status_describe(const struct link_status *status)
{
    (void)status;
    return json_null();
}

int link_set_states(struct nvmepower_device *device, unsigned mask, unsigned wanted)
{
    (void)mask;
    (void)wanted;
    return context_fail(device->context, -ENOTSUP, "%s: no PCIe link is known", device->name);
}

int link_share_policy(struct nvmepower_device *device)
{
    (void)device;
    return 0;
}

int link_read_errors(struct nvmepower_device *device, struct link_errors *errors)
{
    (void)device;
    *errors = (struct link_errors){0};
    return 0;
}
