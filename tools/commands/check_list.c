/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <nvmepower/check.h>

#include "command.h"
#include "text/check.h"

static int call(const struct request *request, struct nvmepower_result **result)
{
    return nvmepower_check_list(request->context, result);
}

const struct command check_list_command = {
    .name = "check list",
    .operands = "",
    .summary = "the built-in limit sets, and the metrics that they judge",
    .description = "Shows the limit sets that --limits knows by name, and the metrics that a limit "
                   "of your own can be set on. It touches no drive.",
    .examples = {"nvmepower check list", "nvmepower check list --json"},
    .options = {output_options},
    .whole_machine = true,
    .call = call,
    .print = print_limit_sets,
};
