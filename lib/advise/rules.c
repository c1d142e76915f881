/* Every audit rule. Findings of equal severity and cost are shown in this order. */
#include "advise/rule.h"

const struct rule audit_rules[] = {
    /* The drive and its APST table. */

    /* The link. */

    /* The machine. */

    {0},
};
