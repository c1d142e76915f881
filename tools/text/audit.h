/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The audit as text. */
#ifndef TOOLS_TEXT_AUDIT_H
#define TOOLS_TEXT_AUDIT_H

#include <nvmepower/result.h>

#include "text/terminal.h"

void print_audit(const struct nvmepower_value *document);
void print_audit_diff(const struct nvmepower_value *document);

/* Of anything that has a `severity`. */
enum style severity_style(const struct nvmepower_value *finding);

/* As print_wrapped(), but a command in backquotes stays fit to paste. Nothing for NULL. */
void print_advice(const char *lead, const char *text);

/* A finding's message, evidence, cost and remedy. */
void print_finding_body(const struct nvmepower_value *finding);

#endif
