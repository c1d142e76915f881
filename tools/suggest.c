/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <sys/param.h>

#define MAX_NAME_LENGTH 40
#define MIN_FRAGMENT_LENGTH 4

/* Insertions, deletions, replacements and swaps of neighbours each count one. */
static size_t edit_distance(const char *typed, const char *name)
{
    size_t cost[MAX_NAME_LENGTH + 1][MAX_NAME_LENGTH + 1] = {{0}};
    size_t rows = strnlen(typed, MAX_NAME_LENGTH);
    size_t columns = strnlen(name, MAX_NAME_LENGTH);

    for (size_t i = 0; i <= MAX_NAME_LENGTH; i++)
        cost[i][0] = cost[0][i] = i;
    for (size_t i = 1; i <= rows; i++) {
        for (size_t j = 1; j <= columns; j++) {
            bool differs = tolower((unsigned char)typed[i - 1]) != name[j - 1];

            cost[i][j] = MIN(cost[i - 1][j - 1] + differs, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && typed[i - 1] == name[j - 2] && typed[i - 2] == name[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

void suggestion_consider(struct suggestion *best, const char *typed, const char *candidate)
{
    size_t distance = edit_distance(typed, candidate);
    bool is_fragment = strlen(typed) >= MIN_FRAGMENT_LENGTH && strstr(candidate, typed);

    if (distance > MAX(strlen(candidate) / 3, 1) && !is_fragment)
        return;
    if (!best->name || distance < best->distance)
        *best = (struct suggestion){candidate, distance};
}
