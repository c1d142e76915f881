#include "device/target.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_number(const char *text)
{
    size_t digits = strspn(text, "0123456789");

    return digits >= 1 && digits <= 6 && !text[digits];
}

bool target_split(const char *text, struct target *target)
{
    const char *mark = strrchr(text, '#');
    struct stat status;

    target->number = 0;
    target->controller[0] = '\0';
    format_text(target->path, sizeof(target->path), "%s", text);
    if (!mark || mark == text || strlen(text) >= sizeof(target->path) || lstat(text, &status) == 0)
        return false;
    if (is_number(mark + 1))
        target->number = (unsigned)strtoul(mark + 1, NULL, 10);
    else if (starts_with(mark, "#nvme") && is_number(mark + strlen("#nvme")))
        format_text(target->controller, sizeof(target->controller), "%s", mark + 1);
    if (!target->number && !target->controller[0])
        return false;
    target->path[mark - text] = '\0';
    return true;
}

bool target_chooses(const struct target *target, size_t index, const char *controller)
{
    if (target->number)
        return index + 1 == target->number;
    return !target->controller[0] || strcmp(target->controller, controller) == 0;
}
