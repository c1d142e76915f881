/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "suite_text.h"

#include <stdio.h>

#include "document.h"

void print_suite_results(const struct nvmepower_value *document)
{
    const struct nvmepower_value *part, *row;

    for (size_t i = 0; (part = nvmepower_value_at(document, "parts", i)); i++) {
        printf("\n%s\n", or_missing(text_at(part, "title")));
        for (size_t j = 0; (row = nvmepower_value_at(part, "summary.rows", j)); j++)
            printf("%s: %s IOPS\n", or_missing(text_at(row, "name")), whole_at(row, "iops").s);
    }
}
