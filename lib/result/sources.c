#include "result/sources.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "result/field.h"

int sources_add(json_t *sources, const char *path)
{
    char resolved[PATH_MAX];

    if (!realpath(strcmp(path, "-") == 0 ? "/dev/stdin" : path, resolved))
        return 0;
    return json_array_append_new(sources, json_string_nocheck(resolved)) == 0 ? 0 : -ENOMEM;
}

void result_add_sources(struct nvmepower_result *draft, const json_t *sources)
{
    if (!draft->sources)
        draft->sources = json_array();
    /* As for any other part, a lack of memory loses the document. */
    if (sources && json_array_extend(draft->sources, (json_t *)sources) != 0)
        result_add(draft, NULL);
}

int result_spare_sources(struct nvmepower_context *context, const struct nvmepower_result *result,
                         const char *path)
{
    const json_t *source;

    field_foreach (source, result->sources, "")
        if (file_is_same(path, json_string_value(source)))
            return context_fail(
                context, -EINVAL,
                "%s: is an input, which the output would replace; choose another name", path);
    return 0;
}
