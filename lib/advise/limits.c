#include "advise/limits.h"

#include <limits.h>
#include <stdlib.h>

#include "advise/figures_reader.h"
#include "advise/limits_keys.h"
#include "base/builtin.h"
#include "base/input.h"

#define FOLDER "limits/"

enum {
    FILE_LIMIT_MIB = 1,
    MAX_FILES = 32,
};

struct loader {
    struct nvmepower_context *context;
    struct limit_set *set;
    json_t *finished; /* by built-in name or real path: false while its includes are read */
};

static bool is_file_name(const char *source)
{
    return strpbrk(source, "/.") || strcmp(source, "-") == 0;
}

static int no_such_set(struct nvmepower_context *context, const char *name)
{
    char names[256] = "";

    for (const struct builtin_file *file = builtin_files; file->name; file++) {
        const char *rest = file->name + strlen(FOLDER);

        if (starts_with(file->name, FOLDER))
            append_text(names, sizeof(names), "%.*s, ", (int)strcspn(rest, "."), rest);
    }
    return context_fail(context, -ENOENT,
                        "%s: no such limit set; choose %sor write ./%s for a file", name, names,
                        name);
}

static int parse(struct nvmepower_context *context, const char *source, const char *text,
                 json_t **file)
{
    json_error_t fault;

    *file = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    if (!*file)
        return context_fail(context, -EINVAL,
                            "%s:%d: %s; a limit set is JSON, without comments or trailing commas",
                            source, fault.line, fault.text);
    return 0;
}

static int read_file(struct nvmepower_context *context, const char *source, json_t **file)
{
    char name[PATH_MAX];
    struct input input;

    if (!is_file_name(source)) {
        const char *text = builtin_text(format_text(name, sizeof(name), FOLDER "%s.json", source));

        return text ? parse(context, source, text, file) : no_such_set(context, source);
    }

    int error = input_load_up_to(context, source, FILE_LIMIT_MIB, &input);
    if (!error) {
        error = parse(context, source, input.text, file);
        input_release(&input);
    }
    return error;
}

static int add_limit(struct loader *loader, const char *source, json_t *file, size_t index)
{
    struct limit_set *set = loader->set;
    struct limit limit;
    int error = limits_read_one(loader->context, source, file, index, &limit);

    if (error)
        return error;
    if (set->count == MAX_LIMITS)
        return context_fail(loader->context, -EFBIG,
                            "%s: a set may have %d limits, with those that it includes; split it",
                            source, MAX_LIMITS);
    for (size_t i = 0; i < set->count; i++)
        if (strcmp(set->limits[i].id, limit.id) == 0)
            return context_fail(loader->context, -EINVAL,
                                "%s: limits[%zu].id \"%s\" is already used in the set %s; choose "
                                "another",
                                source, index, limit.id, set->limits[i].set);
    set->limits[set->count++] = limit;
    return 0;
}

static int add_source(struct loader *loader, const char *source);

/* An included file is found from the folder of the file that names it. */
static int add_include(struct loader *loader, const char *source, const char *included)
{
    const char *slash = strrchr(source, '/');
    bool relative = slash && is_file_name(included) && *included != '/';
    char path[PATH_MAX], cause[MESSAGE_SIZE];
    int error =
        add_source(loader, format_text(path, sizeof(path), "%.*s%s",
                                       relative ? (int)(slash - source) + 1 : 0, source, included));

    if (error != -ENOENT)
        return error;
    format_text(cause, sizeof(cause), "%s", nvmepower_context_error(loader->context));
    return context_fail(loader->context, -EINVAL, "%s: include: %s", source, cause);
}

static int add_file(struct loader *loader, const char *source)
{
    const json_t *included;
    json_t *file = NULL;
    int error = read_file(loader->context, source, &file);

    if (error)
        return error;
    if (json_array_append_new(loader->set->files, file) != 0)
        return context_out_of_memory(loader->context);
    error = limits_check_file(loader->context, source, file);
    saved_foreach (included, file, "include")
        error = error ? error : add_include(loader, source, json_string_value(included));
    for (size_t i = 0; !error && i < json_array_size(saved_value(file, "limits")); i++)
        error = add_limit(loader, source, file, i);
    return error;
}

/* A set that is reached twice is added once. */
static int add_source(struct loader *loader, const char *source)
{
    char resolved[PATH_MAX];
    const char *key = is_file_name(source) && realpath(source, resolved) ? resolved : source;
    const json_t *finished = json_object_get(loader->finished, key);

    if (json_is_true(finished))
        return 0;
    if (finished)
        return context_fail(loader->context, -ELOOP,
                            "%s: includes itself, directly or through another; remove that include",
                            source);
    if (json_object_size(loader->finished) == MAX_FILES)
        return context_fail(loader->context, -EFBIG,
                            "%s: a limit set may be made of %d files; merge some", source,
                            MAX_FILES);
    if (json_object_set_new_nocheck(loader->finished, key, json_false()) != 0)
        return context_out_of_memory(loader->context);

    int error = add_file(loader, source);
    json_object_set_new_nocheck(loader->finished, key, json_true());
    return error;
}

/* What an included set says of its method holds for the whole. */
static json_t *describe(const json_t *files, const char *source)
{
    const json_t *file, *note;
    json_t *notes = json_array();

    saved_foreach (file, files, "")
        saved_foreach (note, file, "notes")
            value_push(&notes, value_text(json_string_value(note)));
    return json_pack("{so so so so}", "name", value_text(saved_text(files, "0.name")), "title",
                     value_text(saved_text(files, "0.title")), "notes", notes, "file",
                     value_text(is_file_name(source) ? source : NULL));
}

int limit_set_load(struct nvmepower_context *context, const char *name_or_path,
                   struct limit_set *set)
{
    const char *source = name_or_path ? name_or_path : DEFAULT_LIMIT_SET;
    struct loader loader = {context, set, json_object()};

    *set = (struct limit_set){.files = json_array(),
                              .limits = calloc(MAX_LIMITS, sizeof(*set->limits))};

    int error = loader.finished && set->files && set->limits ? add_source(&loader, source)
                                                             : context_out_of_memory(context);
    json_decref(loader.finished);
    set->description = error ? NULL : describe(set->files, source);
    if (!error && !set->description)
        error = context_out_of_memory(context);
    if (error)
        limit_set_release(set);
    return error;
}

void limit_set_release(struct limit_set *set)
{
    json_decref(set->description);
    json_decref(set->files);
    free(set->limits);
    *set = (struct limit_set){0};
}

json_t *limit_sets_describe(void)
{
    json_t *sets = json_array();

    for (const struct builtin_file *file = builtin_files; file->name; file++)
        if (starts_with(file->name, FOLDER))
            value_push(&sets, json_loads(file->text, 0, NULL));
    return sets;
}
