/* From operands to saved files. */
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "advise/check.h"
#include "advise/check_gather.h"
#include "report/csv.h"
#include "report/report_options.h"
#include "report/section.h"
#include "result/save.h"

struct job {
    struct nvmepower_context *context;
    const char *const *paths;
    size_t path_count;
    struct nvmepower_report_options options;

    struct result_groups groups;
    struct report_drive *drives;
    json_t *checks; /* owns those that are made here */
    struct nvmepower_result draft;
};

static bool is_file(const char *path, const struct stat *file)
{
    struct stat status;

    return (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status)) == 0 &&
           S_ISREG(status.st_mode) && status.st_dev == file->st_dev &&
           status.st_ino == file->st_ino;
}

/* The group's name is its folder, or its own document in that folder. */
static bool is_in_sign_off(const struct result_group *group, const char *name,
                           const struct stat *file)
{
    const char *slash = strrchr(group->name, '/');
    char within[PATH_MAX], beside[PATH_MAX];

    format_text(within, sizeof(within), "%s/%s", group->name, name);
    format_text(beside, sizeof(beside), "%.*s./%s", slash ? (int)(slash - group->name) + 1 : 0,
                group->name, name);
    return is_file(within, file) || (strstr(group->name, SIGN_OFF_FILE) && is_file(beside, file));
}

static bool is_input(const struct job *job, const struct stat *file)
{
    bool found = job->options.limits && strpbrk(job->options.limits, "./") &&
                 is_file(job->options.limits, file);
    const json_t *step;

    for (size_t i = 0; i < job->path_count; i++)
        found |= is_file(job->paths[i], file);
    for (size_t i = 0; i < job->groups.count; i++) {
        const struct result_group *group = &job->groups.items[i];
        const json_t *own = result_group_find(group, "characterize");

        found |= own && is_in_sign_off(group, SIGN_OFF_FILE, file);
        field_foreach (step, own, "steps")
            found |= is_in_sign_off(group, field_or_empty(step, "file"), file) ||
                     is_in_sign_off(group, field_or_empty(step, "raw_file"), file);
    }
    return found;
}

static int check_output(const struct job *job, const struct report_output *output)
{
    const char *path = output->path;
    struct stat file;

    if (!path)
        return 0;
    if (stat(path, &file) == 0 && is_input(job, &file))
        return context_fail(
            job->context, -EINVAL,
            "%s: is read by this report, which would replace it; choose another name", path);
    return nvmepower_result_check_path(job->context, path, output->flags);
}

static const json_t *add_check(struct job *job, const struct limit_set *set,
                               const struct result_group *group)
{
    json_t *check = check_group(set, group);

    value_push(&job->checks, check);
    return job->checks ? check : NULL;
}

static struct report_drive judge_drive(struct job *job, const struct limit_set *set,
                                       const struct result_group *group)
{
    const json_t *own = field_value(result_group_find(group, "characterize"), "checks.0");
    const json_t *asked = !own || job->options.limits ? add_check(job, set, group) : NULL;

    if (!own)
        return (struct report_drive){group, asked, NULL};
    if (field_is(own, "limit_set.name", field_text(asked, "limit_set.name")) &&
        !field_text(asked, "limit_set.file") && !field_text(own, "limit_set.file"))
        asked = NULL;
    return (struct report_drive){group, own, asked};
}

static int judge(struct job *job)
{
    struct limit_set set;
    int error = limit_set_load(job->context, job->options.limits, &set);

    if (error)
        return error;
    job->drives = calloc(job->groups.count, sizeof(*job->drives));
    job->checks = json_array();
    for (size_t i = 0; job->drives && job->checks && i < job->groups.count; i++)
        job->drives[i] = judge_drive(job, &set, &job->groups.items[i]);
    limit_set_release(&set);
    return job->drives && job->checks ? 0 : context_out_of_memory(job->context);
}

static void add_verdict(json_t **verdicts, const json_t *check)
{
    if (check)
        value_push(verdicts, json_pack("{so so so}", "limits",
                                       value_text(field_text(check, "limit_set.name")), "verdict",
                                       value_text(verdict_word(check)), "summary",
                                       value_text(field_text(check, "summary"))));
}

static void describe_drives(struct job *job)
{
    json_t *drives = json_array();
    bool any_simulated = false;

    for (size_t i = 0; i < job->groups.count; i++) {
        const struct result_group *group = job->drives[i].group;
        json_t *verdicts = json_array();

        add_verdict(&verdicts, job->drives[i].check);
        add_verdict(&verdicts, job->drives[i].second_check);
        any_simulated |= result_group_is_simulated(group);
        value_push(&drives, json_pack("{so so so so sb so}", "name", value_text(group->name),
                                      "model", value_text(drive_fact(group, "model")), "serial",
                                      value_text(drive_fact(group, "serial")), "firmware",
                                      value_text(drive_fact(group, "firmware")), "simulated",
                                      result_group_is_simulated(group), "verdicts", verdicts));
    }
    result_add(&job->draft, json_pack("{sb so so sn}", "simulated", any_simulated, "drives", drives,
                                      "html", value_text(job->options.html.path), "csv"));
}

static int write_csv(struct job *job, bool in_result)
{
    size_t rows;
    char *text = csv_text(job->drives, job->groups.count, &rows);

    if (!text)
        return context_out_of_memory(job->context);
    if (rows == 0)
        context_notice(job->context,
                       "these results hold no figures, so the CSV has only its header");
    result_add(&job->draft, json_pack("{s{so sI ss?}}", "csv", "path",
                                      value_text(in_result ? NULL : job->options.csv.path), "rows",
                                      (json_int_t)rows, "text", in_result ? text : NULL));

    int error = in_result
                    ? 0
                    : save_text(job->context, text, job->options.csv.path, job->options.csv.flags);
    free(text);
    return error;
}

/* Only once the page is saved can another name for it be told. */
static int check_csv_is_not_page(const struct job *job)
{
    const char *page = job->options.html.path, *csv = job->options.csv.path;
    struct stat file;

    if (page && stat(page, &file) == 0 && is_file(csv, &file))
        return context_fail(job->context, -EINVAL,
                            "%s: is the page, which the CSV would replace; give each its own file",
                            csv);
    return 0;
}

static int run(struct job *job)
{
    const struct report_output *html = &job->options.html, *csv = &job->options.csv;
    bool csv_in_result = csv->path && strcmp(csv->path, "-") == 0;
    int error = check_output(job, html);

    if (!error && !csv_in_result)
        error = check_output(job, csv);
    error = error ? error : judge(job);
    if (error)
        return error;
    describe_drives(job);
    if (html->path)
        error = report_save(job->context, job->drives, job->groups.count, html->path, html->flags);
    if (!error && csv->path && !csv_in_result)
        error = check_csv_is_not_page(job);
    return error || !csv->path ? error : write_csv(job, csv_in_result);
}

int nvmepower_report(struct nvmepower_context *context, const char *const *paths, size_t count,
                     const struct nvmepower_report_options *options,
                     struct nvmepower_result **result)
{
    struct job job = {.context = context,
                      .paths = paths,
                      .path_count = count,
                      .options = options ? *options : (struct nvmepower_report_options){0},
                      .draft = result_begin(context, "report", false)};
    /* A sign-off's saved verdict does not cover added results; only a second one does. */
    int error =
        result_groups_gather(context, paths, count, job.options.limits != NULL, &job.groups);

    if (!error) {
        error = run(&job);
        free(job.drives);
        json_decref(job.checks);
        result_groups_release(&job.groups);
    }
    return result_finish(context, &job.draft, error, result);
}
