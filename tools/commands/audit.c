/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <nvmepower/audit.h>

#include "command.h"
#include "messages.h"
#include "text/audit.h"

static bool diff;

static const struct option_spec own_options[] = {
    {.name = "diff", .help = "show what changed from one target to another", .flag = &diff},
    {0},
};

static bool check(const struct request *request)
{
    return !diff || request->operand_count == 2 ||
           refuse("--diff takes two targets, the earlier first; see `nvmepower audit --help`");
}

static int call(const struct request *request, struct nvmepower_result **result)
{
    const char *const *targets = request->operands;

    if (diff)
        return nvmepower_audit_diff(request->context, targets[0], targets[1], result);
    return nvmepower_audit(request->context, targets, request->operand_count, result);
}

static void print(const struct nvmepower_value *document)
{
    if (diff)
        print_audit_diff(document);
    else
        print_audit(document);
}

const struct command audit_command = {
    .name = "audit",
    .operands = "[TARGET...]",
    .summary = "find what keeps a drive awake, and how to mend it",
    .description =
        "Checks the drive's sleep states and APST table, its link, and the kernel's settings and "
        "log. It changes nothing. A TARGET is a drive, a capture, or saved output of smartctl, "
        "nvme-cli, lspci or dmesg; without one, every drive is audited. What the input cannot tell "
        "is listed as unchecked. The exit status is 1 if there is a warning or an error.",
    .examples = {"sudo nvmepower audit", "nvmepower audit sim:p3plus",
                 "nvmepower audit smartctl.txt lspci.txt dmesg.txt",
                 "nvmepower audit --diff before.json after.json"},
    .options = {own_options, output_options},
    .takes_list = true,
    .check = check,
    .call = call,
    .print = print,
};
