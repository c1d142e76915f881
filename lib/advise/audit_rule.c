/* Runs a rule, and turns its answers into parts of a document. */
#include <string.h>

#include "advise/rule.h"

struct audit_output {
    const struct rule *rule;
    const char *device;
    json_t **findings, **unchecked;
    bool answered;
};

const char *severity_name(enum severity severity)
{
    static const char *const names[] = {"info", "warning", "error"};

    return names[severity];
}

enum severity severity_of(const json_t *finding)
{
    const char *name = json_string_value(json_object_get(finding, "severity"));

    for (enum severity severity = SEVERITY_WARNING; name && severity <= SEVERITY_ERROR; severity++)
        if (strcmp(name, severity_name(severity)) == 0)
            return severity;
    return SEVERITY_INFO;
}

void audit_report(const struct audit *audit, const struct finding *finding)
{
    struct audit_output *output = audit->output;

    output->answered = true;
    value_push(output->findings,
               json_pack("{ss ss ss so so so so so so}", "id", output->rule->id, "title",
                         output->rule->title, "severity", severity_name(finding->severity),
                         "device", value_text(output->device), "message",
                         value_text(finding->message), "evidence", value_text(finding->evidence),
                         "cost", value_text(finding->cost), "cost_mw", value_real(finding->cost_mw),
                         "remedy", value_text(finding->remedy)));
}

void audit_unchecked(const struct audit *audit, const char *lacks, const char *remedy)
{
    struct audit_output *output = audit->output;

    output->answered = true;
    value_push(output->unchecked, json_pack("{ss so so so}", "id", output->rule->id, "device",
                                            value_text(output->device), "lacks", value_text(lacks),
                                            "remedy", value_text(remedy)));
}

void audit_lacks_drive(const struct audit *audit)
{
    audit_unchecked(audit, "a report of the drive",
                    "Run `sudo nvmepower capture -o capture.json` on that machine.");
}

void audit_not_applicable(const struct audit *audit)
{
    audit->output->answered = true;
}

bool rule_run(const struct rule *rule, const struct drive_evidence *drive,
              const struct machine_facts *machine, json_t **findings, json_t **unchecked)
{
    struct audit_output output = {
        .rule = rule,
        .device = drive ? drive->name : machine->name,
        .findings = findings,
        .unchecked = unchecked,
    };
    const struct audit audit = {.drive = drive, .machine = machine, .output = &output};

    if (drive || rule->without_drive)
        rule->check(&audit);
    else
        audit_lacks_drive(&audit);
    return !output.answered;
}
