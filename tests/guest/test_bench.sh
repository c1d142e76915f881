#!/bin/bash
# guest: --drive tests/guest/drives/slow-reads.json --drive tests/guest/drives/bad-block.json
. tests/guest/lib.sh

drive=$(namespace_of nvme0)

# 320 reads, the fewest that support a p99, take about 1.3 s.
for _ in 1 2; do
    nvmepower bench "$drive" --qd 8 --size 1280k --span 1G --json >>"$TMPDIR/ours"
    fio --max-jobs=1 --name=peer --filename="$drive" --readonly --rw=randread --bs=4k --direct=1 \
        --thread --ioengine=io_uring --fixedbufs --registerfiles --norandommap --iodepth=8 \
        --size=1G --io_size=1280k --lat_percentiles=1 --percentile_list=50:90:99 \
        --output-format=json >>"$TMPDIR/fio"
done

# A loaded host only ever slows a run, so each program's best is nearest to the drive's own.
# shellcheck disable=SC2016 # jq's variables
run jq -nc --slurpfile ours "$TMPDIR/ours" --slurpfile fio "$TMPDIR/fio" '
    def best: transpose | [(.[0] | max), (.[1:][] | min)] | map(round);
    {engine: $ours[0].steps[0].engine,
     nvmepower: $ours | map([.iops, .latency_us["median", "p90", "p99"]]) | best,
     fio: $fio | map(.jobs[0].read | [.iops, .lat_ns.percentile[] / 1000]) | best}'
echo "IOPS, then median, p90 and p99 in microseconds: $out"

# The p99 is the fourth slowest read, which the host's scheduler decides.
expect_json '.engine == "io_uring", ([.nvmepower, .fio] | transpose | map(max / min) |
    length == 4, .[0] < 1.25, .[1] < 1.15, .[2] < 1.4, .[3] < 2.5)'

# Linux reports a medium error as ENODATA, which is not a short read.
run nvmepower bench "$(namespace_of nvme1)" --pattern read --span-offset 7M --size 2M --json
expect_status 2
expect_error 'the read at byte 8388608 failed: the drive reports a medium error'
expect_json '.outcome == "incomplete", .ios == 8'
