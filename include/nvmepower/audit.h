/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Why a drive is not asleep.
 *
 * These calls read settings or saved reports, and change nothing. nvmepower-findings(7) lists what
 * they find.
 */
#ifndef NVMEPOWER_AUDIT_H
#define NVMEPOWER_AUDIT_H

#include <stddef.h>

#include <nvmepower/result.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Audits drives, simulated drives, captures and saved text, in any mixture; for a `count` of 0,
 * every drive of this machine. The outcome is FAILED if a finding is a warning or an error. A
 * target that cannot be read gives an error, and `*result` then holds the others, if there are any.
 *
 * -ENODEV: The machine has no NVMe drive.
 */
int nvmepower_audit(struct nvmepower_context *context, const char *const *targets, size_t count,
                    struct nvmepower_result **result);

/*
 * The facts and findings that differ between two targets, either of which may be a file with a
 * saved audit. The outcome is FAILED if a warning or an error came, or a finding grew to one.
 */
int nvmepower_audit_diff(struct nvmepower_context *context, const char *before, const char *after,
                         struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
