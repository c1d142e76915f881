/* Reading a result from C. A value is a json_t under another name. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "result/result.h"

static const json_t *child(const json_t *parent, const char *key, size_t length)
{
    if (!json_is_array(parent))
        return json_object_getn(parent, key, length);
    if (length == 0 || strspn(key, "0123456789") != length)
        return NULL;
    return json_array_get(parent, strtoul(key, NULL, 10));
}

static const json_t *follow(const struct nvmepower_value *value, const char *path)
{
    const json_t *node = (const json_t *)value;

    while (node && *path) {
        size_t length = strcspn(path, ".");

        node = child(node, path, length);
        path += length + (path[length] == '.');
    }
    return json_is_null(node) ? NULL : node;
}

/* An iterator, or NULL. Iterating changes nothing, though jansson does not say const. */
static void *member_at(const json_t *object, size_t index)
{
    void *member = json_object_iter((json_t *)object);

    for (; member && index; index--)
        member = json_object_iter_next((json_t *)object, member);
    return member;
}

const struct nvmepower_value *nvmepower_result_root(const struct nvmepower_result *result)
{
    return (const struct nvmepower_value *)result->root;
}

const struct nvmepower_value *nvmepower_value_get(const struct nvmepower_value *value,
                                                  const char *path)
{
    return (const struct nvmepower_value *)follow(value, path);
}

enum nvmepower_type nvmepower_value_type(const struct nvmepower_value *value, const char *path)
{
    const json_t *node = follow(value, path);

    if (json_is_object(node))
        return NVMEPOWER_TYPE_OBJECT;
    if (json_is_array(node))
        return NVMEPOWER_TYPE_ARRAY;
    if (json_is_string(node))
        return NVMEPOWER_TYPE_TEXT;
    if (json_is_number(node))
        return NVMEPOWER_TYPE_NUMBER;
    return node ? NVMEPOWER_TYPE_BOOL : NVMEPOWER_TYPE_NULL;
}

size_t nvmepower_value_count(const struct nvmepower_value *value, const char *path)
{
    const json_t *node = follow(value, path);

    return json_is_object(node) ? json_object_size(node) : json_array_size(node);
}

const struct nvmepower_value *nvmepower_value_at(const struct nvmepower_value *value,
                                                 const char *path, size_t index)
{
    const json_t *node = follow(value, path);

    return (const struct nvmepower_value *)(json_is_object(node)
                                                ? json_object_iter_value(member_at(node, index))
                                                : json_array_get(node, index));
}

const char *nvmepower_value_key_at(const struct nvmepower_value *value, const char *path,
                                   size_t index)
{
    return json_object_iter_key(member_at(follow(value, path), index));
}

double nvmepower_value_number(const struct nvmepower_value *value, const char *path)
{
    const json_t *node = follow(value, path);

    return json_is_number(node) ? json_number_value(node) : NAN;
}

const char *nvmepower_value_text(const struct nvmepower_value *value, const char *path)
{
    return json_string_value(follow(value, path));
}

bool nvmepower_value_is_true(const struct nvmepower_value *value, const char *path)
{
    const json_t *node = follow(value, path);

    return json_is_true(node);
}
