/* Every audit rule. Findings of equal severity and cost are shown in this order. */
#include "advise/rule.h"
#include "advise/rules_machine.h"

const struct rule audit_rules[] = {
    /* The drive and its APST table. */

    /* The link. */

    /* The machine. */
    {"controller-resets", "The kernel reset or lost the drive", check_controller_resets, true},
    {"command-timeouts", "Commands timed out", check_command_timeouts, true},
    {"link-errors", "The link has errors", check_link_errors, true},
    {"suspend-path", "What a suspend does to the drive", check_suspend_path, true},
    {"known-pollers", "Programs that poll the drive", check_known_pollers, true},

    {0},
};
