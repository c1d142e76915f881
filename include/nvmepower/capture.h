/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One document that stands for a machine, for a bug report. */
#ifndef NVMEPOWER_CAPTURE_H
#define NVMEPOWER_CAPTURE_H

#include <nvmepower/result.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Records all that the audit and the other reading calls learn of `target`'s drive or, for NULL, of
 * every drive, with serial numbers and other identifiers masked. It changes nothing. What cannot be
 * read, as without root, is listed under "missing" and is no error.
 *
 * Once saved, the result is a target for every call that only reads, in this release and later
 * ones; "FILE#nvme1" chooses one of its drives.
 *
 * -E2BIG: The machine has too many drives; name one.
 */
int nvmepower_capture(struct nvmepower_context *context, const char *target,
                      struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
