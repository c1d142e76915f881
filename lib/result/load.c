/* Reading a saved result. */
#include <stdlib.h>
#include <string.h>

#include "base/input.h"
#include "result/result.h"

#define REMEDY "give a file that nvmepower saved with -o or --json"

static int check_format(const struct input *input, const json_t *root)
{
    json_int_t format = json_integer_value(json_object_get(root, "format"));

    if (format < 1 || !json_is_string(json_object_get(root, "command")) ||
        !json_is_boolean(json_object_get(root, "simulated")))
        return input_fail(input, 0, "is JSON, but not a result; " REMEDY);
    if (format > RESULT_FORMAT)
        return input_fail(input, 0,
                          "has format %lld, and this version reads up to %d; use a newer nvmepower",
                          (long long)format, RESULT_FORMAT);
    return 0;
}

/* Text from the file is escaped once here, as a result's own already is. */
static void escape_texts(json_t *value)
{
    const char *key;
    json_t *child;
    size_t index;

    if (json_is_string(value) && json_string_length(value)) {
        json_auto_t *escaped = value_text(json_string_value(value));

        json_string_set(value, json_is_string(escaped) ? json_string_value(escaped) : "");
    }
    json_array_foreach (value, index, child)
        escape_texts(child);
    json_object_foreach (value, key, child)
        escape_texts(child);
}

static int parse(const struct input *input, json_t **root)
{
    json_error_t problem;

    /* As saved if that is JSON; else as an editor or a shell has re-encoded it. */
    *root = json_loadb((const char *)input->bytes, input->size, 0, &problem);
    if (!*root)
        *root = json_loads(input->text, 0, &problem);
    if (*root)
        return check_format(input, *root);
    if (json_error_code(&problem) == json_error_premature_end_of_input)
        return input_fail(input, 0, "is cut short; copy the whole file again");
    return input_fail(input, (unsigned)MAX(problem.line, 0), "is not JSON (%s); " REMEDY,
                      problem.text);
}

int nvmepower_result_load(struct nvmepower_context *context, const char *path,
                          struct nvmepower_result **result)
{
    struct input input;
    json_t *root = NULL;

    *result = NULL;

    int error = input_load_up_to(context, path, RESULT_LIMIT_MIB, &input);
    if (error)
        return error;
    error = parse(&input, &root);
    input_release(&input);
    if (!error && !(*result = malloc(sizeof(**result))))
        error = context_out_of_memory(context);
    if (error) {
        json_decref(root);
        return error;
    }
    escape_texts(root);
    (*result)->root = root;
    return 0;
}
