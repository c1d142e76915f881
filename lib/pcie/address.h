/* PCI addresses, such as "0000:01:00.0" or, behind Intel VMD, "10000:e1:00.0". */
#pragma once

#include "base/util.h"

enum {
    PCIE_ADDRESS_SIZE = 20,
};

struct pcie_address {
    unsigned domain, bus, device, function;
};

/* Reads an address, with or without its domain. Returns its length in `text`, or 0. */
size_t pcie_address_parse(const char *text, struct pcie_address *address);

/* As sysfs writes it. */
char *pcie_address_format(const struct pcie_address *address, char text[PCIE_ADDRESS_SIZE]);
