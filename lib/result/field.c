#include "result/field.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static json_t *child(const json_t *parent, const char *key, size_t length)
{
    if (!json_is_array(parent))
        return json_object_getn(parent, key, length);
    if (length == 0 || strspn(key, "0123456789") != length)
        return NULL;
    return json_array_get(parent, strtoul(key, NULL, 10));
}

json_t *field_value(const json_t *value, const char *path)
{
    json_t *node = (json_t *)value;

    while (node && *path) {
        size_t length = strcspn(path, ".");

        node = child(node, path, length);
        path += length + (path[length] == '.');
    }
    return json_is_null(node) ? NULL : node;
}

double field_number(const json_t *value, const char *path)
{
    const json_t *node = field_value(value, path);

    return json_is_number(node) ? json_number_value(node) : NAN;
}

bool field_flag(const json_t *value, const char *path)
{
    const json_t *node = field_value(value, path);

    return json_is_true(node);
}

const char *field_text(const json_t *value, const char *path)
{
    return json_string_value(field_value(value, path));
}

const char *field_or_empty(const json_t *value, const char *path)
{
    const char *text = field_text(value, path);

    return text ? text : "";
}

bool field_is(const json_t *value, const char *path, const char *text)
{
    const char *found = field_text(value, path);

    return found && text && strcmp(found, text) == 0;
}
