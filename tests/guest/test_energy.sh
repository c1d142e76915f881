#!/bin/bash
# guest: --drive tests/guest/drives/metered.json
# The log is made from the drive's own events: it starts 12 s early and runs 80 ppm fast.
. tests/guest/lib.sh

log=$SHARE/drive0.power.csv

run nvmepower idle /dev/nvme0 --dwell 2s -o "$TMPDIR/run.json"
expect_status 0
sleep 2
cp "$log" "$TMPDIR/first.csv"

run nvmepower energy "$TMPDIR/first.csv" --run "$TMPDIR/run.json" --json
expect_status 0
expect_json '.meter.alignment | .marks_found == 2 and .offset_s > 12'
for ps in 0 1 2 3 4; do
    true_w=$(jq ".idle_w[\"$ps\"]" "$SHARE/drive0.truth.json")
    expect_json ".phases[] | select(.kind == \"forced-idle\" and .ps == $ps) | .mean_power_w / $true_w - 1 | fabs < 0.02"
done
jq -c '[.meter.alignment, [.phases[] | select(.kind == "forced-idle") | .mean_power_w]]' <<<"$out"

run nvmepower wake-latency /dev/nvme0 --ps 0 --marks 40ms -o "$TMPDIR/other.json"
expect_status 0
run nvmepower energy "$TMPDIR/first.csv" --run "$TMPDIR/other.json"
expect_refusal 'another run.*--offset'
