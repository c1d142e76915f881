/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The options of every command that reads a meter's log. */
#ifndef TOOLS_LOG_FLAGS_H
#define TOOLS_LOG_FLAGS_H

#include <nvmepower/energy.h>

#include "options.h"

extern const struct option_spec log_flag_options[];

/* NULL unless one of them was given. */
const struct nvmepower_log_options *log_flags(void);

#endif
