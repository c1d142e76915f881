#include "device/dump.h"

#include <string.h>

#include "device/dump_format.h"

/* Strictest test first: smartctl's JSON can hold its text report too. */
static const struct dump_format *const formats[] = {
    &dump_identify_format,
    &dump_smartctl_json_format,
    &dump_smartctl_format,
};

void dump_copy_name(const struct input *input, const char *what, const char *value, char *name,
                    size_t size)
{
    if (strlen(value) < size)
        trim_end(format_text(name, size, "%s", value));
    else
        context_notice(input->context, "%s: the %s \"%.60s\" is too long to be real and is ignored",
                       input->name, what, value);
}

static int read_any_format(const struct input *input, struct dump *dump)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i]->recognise(input)) {
            dump->format = formats[i]->name;
            identity_init(&dump->identity);
            return formats[i]->read(input, &dump->identity);
        }
    }
    return input_fail(
        input, 0,
        "is neither a smartctl report nor a raw Identify Controller page; save one "
        "with `smartctl -x /dev/nvme0 > FILE` or `nvme id-ctrl -b /dev/nvme0 > FILE`");
}

int dump_load(struct nvmepower_context *context, const char *path, struct dump *dump)
{
    struct input input;
    int error = input_load(context, path, &input);

    if (error)
        return error;
    error = read_any_format(&input, dump);
    input_release(&input);
    return error;
}
