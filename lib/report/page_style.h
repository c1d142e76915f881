/* The stylesheet of a page and its charts. */
#pragma once

#include "report/markup.h"

void page_style_write(struct markup *out);
