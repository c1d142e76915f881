/* Reading a result from C. A value is a json_t under another name. */
#include "result/field.h"
#include "result/result.h"

static const json_t *follow(const struct nvmepower_value *value, const char *path)
{
    return field_value((const json_t *)value, path);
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
    return field_number((const json_t *)value, path);
}

const char *nvmepower_value_text(const struct nvmepower_value *value, const char *path)
{
    return field_text((const json_t *)value, path);
}

bool nvmepower_value_is_true(const struct nvmepower_value *value, const char *path)
{
    return field_flag((const json_t *)value, path);
}
