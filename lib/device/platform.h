/* The machine around a drive. */
#pragma once

#include "nvme/identity.h"
#include "os/os.h"
#include "result/value.h"

#define ASPM_POLICY_PATH "/sys/module/pcie_aspm/parameters/policy"

struct controller;
struct nvmepower_context;

/* What a reader needs to repeat a measurement. */
json_t *platform_describe(struct nvmepower_context *context, struct os *os);

/* The quirks that Linux has for this drive in this machine. */
int platform_quirks(struct nvmepower_context *context, struct os *os,
                    const struct controller *controller, const struct identity *identity,
                    unsigned *quirks);
