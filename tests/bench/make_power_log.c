/* Prints a made-up log of a drive that idles and works by turns, as Power Studio exports one. */
#include <inttypes.h>
#include <stdio.h>

#include "base/random.h"
#include "base/util.h"

enum {
    PERIOD_NS = 4000,
    ROWS_PER_PHASE = 50000,
};

#define START_NS UINT64_C(72678899712000)

static int64_t around(struct random *random, int64_t middle, int64_t spread)
{
    return middle - spread + (int64_t)random_below(random, (uint64_t)(2 * spread + 1));
}

int main(int argc, char **argv)
{
    struct random random = random_stream(1, 0);
    uint64_t row_count;

    if (argc != 2 || !parse_unsigned(argv[1], &row_count)) {
        fputs("usage: make-power-log ROWS\n", stderr);
        return 2;
    }
    fputs("\"Time nS\",\"Status\",\"5V voltage mV\",\"5V current uA\",\"12V voltage mV\","
          "\"12V current uA\",\"5V power uW\",\"12V power uW\",\"Tot power uW\"\r\n",
          stdout);
    for (uint64_t row = 0; row < row_count; row++) {
        bool busy = row / ROWS_PER_PHASE % 2;
        int64_t low_mv = around(&random, 5000, 4), high_mv = around(&random, 11998, 6);
        int64_t low_ua = busy ? around(&random, 570000, 90000) : around(&random, 10000, 3000);
        int64_t high_ua = busy ? around(&random, 90000, 30000) : around(&random, 40, 60);
        int64_t low_uw = low_mv * low_ua / 1000, high_uw = high_mv * high_ua / 1000;

        printf("%" PRIu64 ",0,%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64
               ",%" PRId64 "\r\n",
               START_NS + row * PERIOD_NS, low_mv, low_ua, high_mv, high_ua, low_uw, high_uw,
               low_uw + high_uw);
    }
    return fflush(stdout) == 0 && !ferror(stdout) ? 0 : 2;
}
