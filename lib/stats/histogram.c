#include "stats/histogram.h"

#include <math.h>
#include <stdbool.h>

struct histogram sorted_histogram(const double *sorted, size_t count)
{
    struct histogram histogram = {0};

    if (count == 0)
        return histogram;

    double low = sorted[0], high = sorted[count - 1];
    bool logarithmic = low > 0 && high > 8 * low;

    histogram.bin_count = low == high ? 1 : count < HISTOGRAM_MAX_BINS ? count : HISTOGRAM_MAX_BINS;
    for (size_t i = 0; i < histogram.bin_count; i++) {
        double fraction = (double)i / (double)histogram.bin_count;

        histogram.edges[i] =
            logarithmic ? low * pow(high / low, fraction) : low + (high - low) * fraction;
    }
    histogram.edges[histogram.bin_count] = high;

    for (size_t i = 0, bin = 0; i < count; i++) {
        while (bin + 1 < histogram.bin_count && sorted[i] >= histogram.edges[bin + 1])
            bin++;
        histogram.counts[bin]++;
    }
    return histogram;
}
