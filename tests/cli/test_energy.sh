#!/bin/bash
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

# 10 s at 100 Hz and 3.3 V: 0.1 A, then 1 A from 6 s.
write_log() {
    awk 'BEGIN {
        print "Time (s),Voltage (V),Current (A)"
        for (i = 0; i <= 1000; i++) printf "%.2f,3.3,%s\n", 50 + i / 100, i < 600 ? 0.1 : 1
    }' >log.csv
}

test_summary() {
    write_log
    run 0 energy log.csv
    expect out '^Samples +1001, one every 10 ms$'
    expect out '^Energy +15.195 J$'
    expect out '^Worst 1 s +3.3 W, from '
    expect out '^Power against time'
    expect_no out 'Worst 100|simulated'
    expect_no err .
    run 0 energy - --json <log.csv
    expect_json '.command == "energy" and .samples == 1001 and .duration_s == 10
        and (.mean_power_w - 1.519485 | fabs) < 1e-9 and .warnings == [] and .worst_100us == null'
}

test_range_counts_from_the_first_sample() {
    write_log
    run 0 energy log.csv --from 6.5 --to 8500ms --json
    expect_json '.samples == 201 and .start_s == 6.5 and (.energy_j - 6.6 | fabs) < 1e-9'
    run 0 energy log.csv --from 9s --to 1min --json
    expect_json '.duration_s == 1 and (.warnings[0] | test("before --to"))'
    refused 'log.csv: .*within its 10 s' energy log.csv --from 11s
}

test_gap() {
    write_log
    sed -i 103,301d log.csv
    run 0 energy log.csv
    expect out '^Gaps +2 s from 1 s$'
    expect out '^Energy +14.535 J$'
    expect err '1 gap leaves 2 s of 10 s'
}

test_reference() {
    write_log
    run 0 energy log.csv --to 5s --reference 33ohm
    expect out '^Reference +330 mW, from 3.3 V across 33 ohm$'
    expect out '^Verdict: pass$'
    run 1 energy log.csv --to 5s --reference 300mW --json
    expect_json '.outcome == "failed" and (.reference.error_percent - 10 | fabs) < 1e-6'
    run 0 energy log.csv --to 5s --reference 0.3W --tolerance 11%
    cut -d, -f1,3 log.csv >current.csv
    run 0 energy current.csv --to 5s --volts 3.3 --reference 33ohm --tolerance 0.1%
    printf 'Time (s),Power (W)\n0,1\n1,1\n2,1\n' >power.csv
    refused 'power.csv: .*--reference in watts' energy power.csv --reference 10ohm
}

test_refusals() {
    refused 'needs a LOG' energy
    refused 'absent.csv' energy absent.csv
    refused '--to must be later' energy log.csv --from 2s --to 1s
    refused '--reference: it takes' energy log.csv --reference 33
    refused '--reference: it takes' energy log.csv --reference -1W
    refused 'needs --reference' energy log.csv --tolerance 1%
    refused 'needs --run' energy log.csv --offset -2s
    refused 'whole log' energy log.csv --run run.json --from 1s
    refused 'run.json' energy log.csv --run run.json
    refused 'both be standard input' energy - --run -
}

run_tests
