/* A drive's PCIe link: the functions above it, their registers, and what the kernel remembers. */
#pragma once

#include "sim/drive.h"

enum {
    SIM_MAX_DRIVES = 8,
    SIM_MAX_FUNCTIONS = 5,
    SIM_ADDRESS_SIZE = 16,
};

/* Where the capabilities lie. The ports' differ from the drive's, so a reader must walk the lists.
 */
struct sim_layout {
    unsigned express;
    unsigned substates; /* 0 if absent */
};

enum sim_role {
    SIM_ROLE_ENDPOINT = 0, /* the values are the PCIe capability's device types */
    SIM_ROLE_ROOT_PORT = 4,
    SIM_ROLE_UPSTREAM_PORT = 5,
    SIM_ROLE_DOWNSTREAM_PORT = 6,
    SIM_ROLE_VMD = 9,
};

/* Offsets in the PCIe capability, and in the L1 substates one. */
enum {
    SIM_LINK_CAPABILITIES = 0x0c,
    SIM_LINK_CONTROL = 0x10,
    SIM_LINK_STATUS = 0x12,
    SIM_DEVICE_CONTROL_2 = 0x28,
    SIM_LINK_CONTROL_2 = 0x30,
    SIM_SUBSTATE_CONTROL_1 = 0x08,
    SIM_SUBSTATE_CONTROL_2 = 0x0c,
};

struct sim_function {
    enum sim_role role;
    unsigned domain, bus, slot, number;
    char address[SIM_ADDRESS_SIZE];
    struct sim_layout layout;
    uint8_t space[OS_CONFIG_BYTES];
};

struct sim_link {
    /* From the top down; the last two are the link's ends. None for a drive that is not on PCIe. */
    struct sim_function functions[SIM_MAX_FUNCTIONS];
    unsigned function_count;
    /* The kernel's view, as sets of enum sim_link_feature. It never reads the registers again. */
    unsigned capable, at_boot, vetoed, cached;
    uint64_t busy_until_ns;
    uint64_t config_accesses;
};

static inline struct sim_function *sim_endpoint(struct sim_link *link)
{
    return &link->functions[link->function_count - 1];
}

static inline struct sim_function *sim_port(struct sim_link *link)
{
    return &link->functions[link->function_count - 2];
}

/* config_space.c: the registers as firmware leaves them. */

void sim_link_build(struct sim_link *link, const struct sim_model *model, unsigned instance);
uint32_t sim_express_get(const struct sim_function *function, unsigned offset);
/* Changes the bits of `mask` in a 16-bit register of the PCIe capability. */
void sim_express_put(struct sim_function *function, unsigned offset, unsigned mask, unsigned value);
/* The enable bits, as a set of enum sim_link_feature. */
unsigned sim_function_enabled(const struct sim_function *function);
void sim_function_enable(struct sim_function *function, unsigned mask, unsigned features);
