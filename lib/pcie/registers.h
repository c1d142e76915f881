/* Where config space keeps what a link's power depends on. Offsets count from the capability. */
#pragma once

enum {
    PCIE_HEADER_BYTES = 64,
    PCIE_LEGACY_BYTES = 256,
    PCIE_CONFIG_BYTES = 4096,

    /* In the PCI Express capability. */
    PCIE_FLAGS = 0x02,
    PCIE_DEVCAP = 0x04,
    PCIE_LNKCAP = 0x0c,
    PCIE_LNKCTL = 0x10, /* 16 bits */
    PCIE_LNKSTA = 0x12, /* 16 bits */
    PCIE_DEVCAP2 = 0x24,
    PCIE_DEVCTL2 = 0x28, /* 16 bits */
    PCIE_LNKCTL2 = 0x30, /* 16 bits */

    PCIE_LNKCTL_L0S = 1 << 0,
    PCIE_LNKCTL_L1 = 1 << 1,
    PCIE_LNKCTL_RETRAIN = 1 << 5,
    PCIE_LNKCTL_COMMON_CLOCK = 1 << 6,
    PCIE_LNKCTL_CLOCK_PM = 1 << 8,
    PCIE_LNKSTA_TRAINING = 1 << 11,
    PCIE_LNKCTL2_TARGET_SPEED = 0xf,

    /* In the L1 PM Substates capability, whose registers take only 32-bit accesses. */
    PCIE_L1SS_CAP = 0x04,
    PCIE_L1SS_CTL1 = 0x08,
    PCIE_L1SS_CTL2 = 0x0c,

    PCIE_L1SS_PCIPM_L1_2 = 1 << 0,
    PCIE_L1SS_PCIPM_L1_1 = 1 << 1,
    PCIE_L1SS_ASPM_L1_2 = 1 << 2,
    PCIE_L1SS_ASPM_L1_1 = 1 << 3,
    PCIE_L1SS_SUPPORTED = 1 << 4,
};
