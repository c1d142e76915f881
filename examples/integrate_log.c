/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Turns a power meter's log into watts and joules.
 *
 *   cc integrate_log.c -o integrate_log $(pkg-config --cflags --libs libnvmepower)
 *   printf 'time (s),power (W)\n0,2\n1,2\n2,2\n' | ./integrate_log -
 */
#include <stdio.h>

#include <nvmepower/nvmepower.h>

static void print_energy(const struct nvmepower_value *document)
{
    if (nvmepower_value_is_true(document, "simulated"))
        puts("simulated meter");
    printf("%g J in %g s: %g W\n", nvmepower_value_number(document, "energy_j"),
           nvmepower_value_number(document, "duration_s"),
           nvmepower_value_number(document, "mean_power_w"));
    for (size_t i = 0; i < nvmepower_value_count(document, "warnings"); i++)
        printf("warning: %s\n",
               nvmepower_value_text(nvmepower_value_at(document, "warnings", i), ""));
}

int main(int argc, char **argv)
{
    struct nvmepower_context *context;
    struct nvmepower_result *result = NULL;
    int status = 2;

    if (argc != 2) {
        fputs("usage: integrate_log LOG\n", stderr);
        return status;
    }
    context = nvmepower_context_new();
    if (!context)
        return status;

    /* Without options the whole log is used, and its headings must name the units. */
    if (nvmepower_energy(context, argv[1], NULL, NULL, &result) < 0) {
        fprintf(stderr, "%s\n", nvmepower_context_error(context));
    } else {
        print_energy(nvmepower_result_root(result));
        status = (int)nvmepower_result_outcome(result);
    }

    nvmepower_result_free(result);
    nvmepower_context_free(context);
    return status;
}
