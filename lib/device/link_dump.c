#include "device/link_dump.h"

#include <stdlib.h>
#include <string.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"

enum {
    ROW_BYTES = 16,
};

struct parser {
    const struct input *input;
    struct link_dump *dump;
    struct input_line line;
    /* The function being read. */
    char address[PCIE_ADDRESS_SIZE];
    unsigned first_line;
    size_t size;
    uint8_t space[PCIE_CONFIG_BYTES];
};

static int add_function(const struct input *input, struct link_dump *dump, const char *address,
                        const uint8_t *space, size_t size)
{
    if (dump->count == LINK_DUMP_MAX_FUNCTIONS)
        return input_fail(input, 0, "holds more than %d functions; keep the drive and its port",
                          LINK_DUMP_MAX_FUNCTIONS);

    struct pcie_function *grown = reallocarray(dump->functions, dump->count + 1, sizeof(*grown));
    if (!grown)
        return context_out_of_memory(input->context);
    dump->functions = grown;
    pcie_decode(address, space, size, &grown[dump->count++]);
    return 0;
}

/* A heading without rows is no function: it may be plain lspci output, pasted along. */
static int end_function(struct parser *parser)
{
    struct link_dump *dump = parser->dump;

    if (!parser->size)
        return 0;
    for (size_t i = 0; i < dump->count && *parser->address; i++)
        if (strcmp(dump->functions[i].address, parser->address) == 0)
            return input_fail(parser->input, parser->first_line,
                              "%s is dumped a second time; keep one dump in each file",
                              parser->address);

    int error = add_function(parser->input, dump, parser->address, parser->space, parser->size);
    parser->size = 0;
    parser->address[0] = '\0';
    return error;
}

/* "02:00.0 Non-Volatile ...", or "00:06.0/02:00.0 ..." from lspci -PP. */
static bool parse_heading(const char *text, struct pcie_address *address)
{
    size_t length = pcie_address_parse(text, address);
    unsigned domain = address->domain;

    while (length && text[length] == '/') {
        text += length + 1;
        length = pcie_address_parse(text, address);
        address->domain = domain;
    }
    return length && (text[length] == ' ' || text[length] == '\0');
}

/* Takes one byte, after spaces. */
static bool take_byte(const char **text, uint8_t *byte)
{
    const char *digits = *text + strspn(*text, " ");

    if (digits == *text || strspn(digits, HEX_DIGITS) != 2 || (digits[2] && digits[2] != ' '))
        return false;
    *byte = (uint8_t)strtoul(digits, NULL, 16);
    *text = digits + 2;
    return true;
}

/* What follows the offset of a row such as "1f0: 86 80 ...", or NULL for any other line. */
static const char *row_bytes(const char *text)
{
    size_t digits = strspn(text, HEX_DIGITS);
    uint8_t byte;

    if (digits < 2 || digits > 3 || text[digits - 1] != '0' || text[digits] != ':')
        return NULL;

    const char *rest = text + digits + 1;
    return take_byte(&rest, &byte) ? text + digits + 1 : NULL;
}

static int take_row(struct parser *parser, const char *text)
{
    const struct input_line *line = &parser->line;
    size_t offset = strtoul(line->text, NULL, 16), count = 0;
    int error = offset ? 0 : end_function(parser);

    if (error)
        return error;
    if (offset != parser->size)
        return input_fail(
            parser->input, line->number,
            "has row %02zx where row %02zx is due; copy the dump whole, or " LINK_DUMP_REMEDY,
            offset, parser->size);
    while (count < ROW_BYTES && take_byte(&text, &parser->space[offset + count]))
        count++;
    if (count < ROW_BYTES && !line->terminated)
        return 0;
    if (count < ROW_BYTES || *text)
        return input_fail(
            parser->input, line->number,
            "row %02zx is not 16 hexadecimal bytes; copy the dump unchanged, or " LINK_DUMP_REMEDY,
            offset);
    if (!offset)
        parser->first_line = line->number;
    parser->size += ROW_BYTES;
    return 0;
}

static int parse_text(const struct input *input, struct link_dump *dump, bool *any_heading)
{
    struct parser parser = {.input = input, .dump = dump};
    struct pcie_address address;
    int error = 0;

    while (!error && input_next_line(input, &parser.line)) {
        const char *bytes = row_bytes(parser.line.text);

        if (bytes) {
            error = take_row(&parser, bytes);
        } else if (parse_heading(parser.line.text, &address)) {
            *any_heading = true;
            error = end_function(&parser);
            pcie_address_format(&address, parser.address);
        }
    }
    return error ? error : end_function(&parser);
}

static bool is_config_file(const struct input *input)
{
    size_t size = input->size;

    return (size == PCIE_HEADER_BYTES || size == PCIE_LEGACY_BYTES || size == PCIE_CONFIG_BYTES) &&
           (memchr(input->bytes, 0, size) || memchr(input->bytes, UINT8_MAX, size));
}

int link_dump_parse(const struct input *input, struct link_dump *dump)
{
    bool any_heading = false;

    *dump = (struct link_dump){.format = "lspci"};

    int error = parse_text(input, dump, &any_heading);
    if (error || dump->count)
        return error;
    if (any_heading)
        return input_fail(
            input, 0, "is lspci output without the rows of hexadecimal bytes; " LINK_DUMP_REMEDY);
    if (!is_config_file(input))
        return input_fail(input, 0,
                          "is no dump of PCI config space; " LINK_DUMP_REMEDY
                          ", or name a drive such as /dev/nvme0");
    dump->format = "config";
    return add_function(input, dump, "", input->bytes, input->size);
}

const struct pcie_function *link_dump_parent(const struct link_dump *dump,
                                             const struct pcie_function *function)
{
    struct pcie_address below, above;

    if (!pcie_address_parse(function->address, &below))
        return NULL;
    for (size_t i = 0; i < dump->count; i++) {
        const struct pcie_function *bridge = &dump->functions[i];

        /* Bus numbers fall towards the root, so a chain of parents cannot loop. */
        if (bridge->secondary_bus == (int)below.bus &&
            pcie_address_parse(bridge->address, &above) && above.domain == below.domain &&
            above.bus < below.bus)
            return bridge;
    }
    return NULL;
}
