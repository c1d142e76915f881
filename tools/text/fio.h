/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The efficiency of fio's jobs, as text. */
#ifndef TOOLS_TEXT_FIO_H
#define TOOLS_TEXT_FIO_H

#include <nvmepower/result.h>

void print_fio_steps(const struct nvmepower_value *document);

#endif
