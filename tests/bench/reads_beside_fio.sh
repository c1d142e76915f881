#!/bin/bash
# In the guest: the median back-to-back read of nvmepower and of fio, over alternating rounds.
. tests/guest/lib.sh

median() {
    sort -n "$TMPDIR/$1" | awk '{ value[NR] = $1 } END { printf "%.0f", value[(NR + 1) / 2] }'
}

# fio_median_us NAMESPACE OPTION...
fio_median_us() {
    fio --name=reads --filename="$1" --readonly --rw=randread --bs=4k --direct=1 --number_ios=1000 \
        --lat_percentiles=1 --output-format=json "${@:2}" |
        jq '.jobs[0].read.lat_ns.percentile["50.000000"] / 1000'
}

for controller in nvme0 nvme1; do
    namespace=$(namespace_of $controller)
    rm -f "$TMPDIR"/{ours,ring,psync}
    for _ in 1 2 3 4 5 6 7; do
        build/tests/bench/timed-reads "$namespace" >>"$TMPDIR/ours"
        fio_median_us "$namespace" --ioengine=io_uring --fixedbufs --registerfiles >>"$TMPDIR/ring"
        fio_median_us "$namespace" --ioengine=psync >>"$TMPDIR/psync"
    done
    echo "| $1 | $(<"/sys/class/nvme/$controller/transport") | $(median ours) | $(median ring) |" \
        "$(median psync) |"
done
