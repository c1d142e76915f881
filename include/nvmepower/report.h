/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Saved results as an HTML page or as CSV.
 *
 * nvmepower-report(1) says what they hold. No drive is touched.
 */
#ifndef NVMEPOWER_REPORT_H
#define NVMEPOWER_REPORT_H

#include <stddef.h>

#include <nvmepower/result.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Each of `paths` is a saved result or a sign-off's folder; files of one drive go together. The
 * page is saved at `html_path` and the figures at `csv_path`, as nvmepower_result_save() does and
 * with its flags, but never over an input. Either may be NULL. For a `csv_path` of "-", the text is
 * the result's "csv.text" instead.
 *
 * `limits` is as for nvmepower_check(). A sign-off keeps its own verdict, and gets a second one if
 * `limits` is given. The outcome is OK whatever the verdicts, which are in the result's "drives".
 */
int nvmepower_report(struct nvmepower_context *context, const char *const *paths, size_t count,
                     const char *limits, const char *html_path, const char *csv_path,
                     unsigned flags, struct nvmepower_result **result);

#ifdef __cplusplus
}
#endif

#endif
