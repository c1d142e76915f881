/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Says what keeps the drives named, or every drive of this machine, from sleeping.
 *
 *   cc audit_drive.c -o audit_drive $(pkg-config --cflags --libs libnvmepower)
 *   ./audit_drive sim:p3plus
 */
#include <stdio.h>

#include <nvmepower/nvmepower.h>

static void print_findings(const struct nvmepower_value *document)
{
    if (nvmepower_value_is_true(document, "simulated"))
        puts("simulated drive");
    for (size_t i = 0; i < nvmepower_value_count(document, "findings"); i++) {
        const struct nvmepower_value *finding = nvmepower_value_at(document, "findings", i);
        const char *remedy = nvmepower_value_text(finding, "remedy");

        printf("%s [%s]: %s\n", nvmepower_value_text(finding, "severity"),
               nvmepower_value_text(finding, "id"), nvmepower_value_text(finding, "message"));
        if (remedy)
            printf("  %s\n", remedy);
    }
}

int main(int argc, char **argv)
{
    struct nvmepower_context *context = nvmepower_context_new();
    struct nvmepower_result *result = NULL;
    int status = 2;

    if (!context)
        return status;

    if (nvmepower_audit(context, (const char *const *)argv + 1, (size_t)argc - 1, &result) < 0)
        fprintf(stderr, "%s\n", nvmepower_context_error(context));
    else
        status = (int)nvmepower_result_outcome(result);
    /* One target that cannot be read does not lose the findings of the others. */
    if (result)
        print_findings(nvmepower_result_root(result));

    nvmepower_result_free(result);
    nvmepower_context_free(context);
    return status;
}
