#include "pcie/address.h"

#include <stdlib.h>
#include <string.h>

/* Reads from `fewest` to `most` hex digits and then `end`, unless that is NUL. */
static bool take(const char **text, size_t fewest, size_t most, char end, unsigned *value)
{
    size_t digits = strspn(*text, "0123456789abcdefABCDEF");
    char field[16];

    if (digits < fewest || digits > most || (end && (*text)[digits] != end))
        return false;
    format_text(field, sizeof(field), "%.*s", (int)digits, *text);
    *value = (unsigned)strtoul(field, NULL, 16);
    *text += digits + (end != '\0');
    return true;
}

size_t pcie_address_parse(const char *text, struct pcie_address *address)
{
    const char *next = text;

    *address = (struct pcie_address){0};
    take(&next, 4, 8, ':', &address->domain);
    if (!take(&next, 2, 2, ':', &address->bus) || !take(&next, 2, 2, '.', &address->device) ||
        !take(&next, 1, 1, '\0', &address->function))
        return 0;
    return address->device < 32 && address->function < 8 ? (size_t)(next - text) : 0;
}

char *pcie_address_format(const struct pcie_address *address, char text[PCIE_ADDRESS_SIZE])
{
    return format_text(text, PCIE_ADDRESS_SIZE, "%04x:%02x:%02x.%x", address->domain, address->bus,
                       address->device, address->function);
}
