#!/bin/bash
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

traces=$source_dir/tests/fuzz/traces

serial_of() {
    "$nvmepower" info "$1" --json | jq -r .serial
}

test_gaps_are_kept_capped_or_ignored() {
    local permit=(--destroy-data "$(serial_of sim:p31)")
    run 0 replay "$traces/blkparse.txt" sim:p31 "${permit[@]}" --meter none --json
    expect_json '.simulated and .trace.events == "D" and .trace.ios == 5 and .energy_wh == null'
    expect_json '.steps[0] | .read.ios == 2 and .write.bytes == 16384 and .trim.bytes == 65536 and
        .flushes == 1 and .duration_s >= 1.5 and .duration_s < 1.6'
    run 0 replay "$traces/fio3.iolog" sim:p31 "${permit[@]}" --max-gap 25ms --json
    expect_json '.trace.scheduled_s == 0.045 and .steps[0].duration_s >= 0.045 and
        .steps[0].duration_s < 0.1'
    run 0 replay "$traces/fio3.iolog" sim:p31 "${permit[@]}" --max-gap 0 --qd 1 --json
    expect_json '.trace.scheduled_s == null and .steps[0].duration_s < 0.04 and
        .steps[0].settings.queue_depth == 1'
}

test_writing_needs_permission() {
    refused '--destroy-data.*--reads-only' replay synthetic:light sim:p31
    refused 'serial' replay synthetic:light sim:p31 --destroy-data WRONG
    head -c 2M /dev/urandom >kept
    cp kept target
    refused '--overwrite-target.*--reads-only' replay "$traces/fio3.iolog" target
    run 0 replay "$traces/fio3.iolog" target --reads-only --max-gap 0 --json
    expect_json '.trace.skipped_ios == 3 and .steps[0].write == null and .ios == 2'
    cmp -s kept target || fail "the file was changed"
}

test_a_trace_past_the_end_writes_nothing_unless_folded() {
    printf 'fio version 2 iolog\nf write 0 4096\nf write 2147491840 4096\n' >far
    head -c 1M /dev/zero >target
    refused 'reaches byte 2147495936.*--fold' replay far target --overwrite-target
    cmp -s -n 1M target /dev/zero || fail "the file was changed"
    refused 'larger --span' replay far new
    refused 'less than --span' replay far target --span 2MiB
    run 0 replay - target --overwrite-target --fold --json <far
    expect_json '.trace.folded_ios == 1 and .trace.duration_s == null'
    ! cmp -s -i 8192 -n 4096 target /dev/zero || fail "the folded write is missing"
    cmp -s -i 12288 -n 1036288 target /dev/zero || fail "more was written than the trace says"
    run 0 replay far new --fold
    expect out '^Changes .*1 I/O folded in'
    [[ ! -e new ]] || fail "the new file was left"
}

test_synthetic_is_labelled_and_metered() {
    run 0 replay synthetic:office sim:p31 --reads-only --seed 7 --max-gap 25ms --meter sim -o run.json
    expect out 'synthetic, not a recording; seed 7'
    expect out '^Power .* J \([0-9.]+ mWh\)'
    expect_json '.trace.synthetic and .ios == .trace.ios and .steps[0].read.latency_us.p99 > 0 and
        .energy_wh > 0 and (.energy_wh * 3600 / .energy_j - 1 | fabs) < 1e-6' run.json
}

test_a_log_adds_watt_hours_later() {
    printf 'fio version 3 iolog\n0 f read 0 4096\n900000 f read 4096 4096\n' >two.log
    run 0 replay two.log sim:p31 --meter none -o run.json
    { echo time_s,power_w && seq 0 0.01 3 | sed 's/$/,4.0/'; } >meter.csv
    run 0 energy meter.csv --run run.json --offset 1s --json
    expect_json '.energy_wh > 0.001 and .energy_wh < 0.00102'
}

test_mistakes() {
    refused 'place of TRACE.*TRACE TARGET' replay sim:p31
    refused 'missing: cannot be read' replay missing sim:p31
    refused 'synthetic:office' replay synthetic:nope sim:p31
    refused '--qd' replay synthetic:light sim:p31 --qd 0
    refused '--max-gap' replay synthetic:light sim:p31 --max-gap 25
    printf 'fio version 2 iolog\na write 0 4096\nb read 0 4096\nb wait 9 0\nb wait 9 0\nb read 0 1\n' >two
    refused '--select a' replay two sim:p31
    refused '--waits manual' replay two sim:p31 --select b
    refused 'has no reads' replay two sim:p31 --select a --waits fio --reads-only
    run 0 replay two sim:p31 --select b --waits manual --json
    expect_json '.trace | .duration_s == 0.000018 and .aligned_ios == 1'
}

run_tests
