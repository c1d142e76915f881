/* What an audit rule sees, and how it answers. A rule that says nothing has passed. */
#pragma once

#include "device/evidence.h"

enum severity {
    SEVERITY_INFO,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
};

struct audit {
    const struct drive_evidence *drive; /* NULL where a machine is known without any drive */
    const struct machine_facts *machine;
    struct audit_output *output;
};

/* The texts are copied. */
struct finding {
    enum severity severity;
    const char *message;
    const char *evidence; /* the values or lines that show it */
    const char *cost;     /* what it is likely to cost, in words */
    double cost_mw;       /* NAN unless the evidence gives a figure */
    const char *remedy;   /* with a command that can be typed, in backquotes */
};

void audit_report(const struct audit *audit, const struct finding *finding);

/* The input cannot tell. `remedy` says how to get what it lacks. */
void audit_unchecked(const struct audit *audit, const char *lacks, const char *remedy);

/* The rule has no meaning here, as one about ASPM has none for a drive on a fabric. */
void audit_not_applicable(const struct audit *audit);
