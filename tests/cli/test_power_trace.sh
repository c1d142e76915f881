#!/bin/bash
# Every document with power has the same outline, which keeps a peak of one sample.
# shellcheck source-path=SCRIPTDIR
. "$(dirname "$0")/harness.sh"

# 20 s at 2 kHz and 1 W, with one sample of 9 W at 12.3455 s and one of 0.25 W at 15 s.
write_log() {
    awk 'BEGIN {
        print "Time (s),Power (W)"
        for (i = 0; i <= 40000; i++)
            printf "%.4f,%s\n", i / 2000, i == 24691 ? 9 : i == 30000 ? 0.25 : 1
    }' >log.csv
}

# expect_peak_at SECONDS
expect_peak_at() {
    expect_json ".power_trace | (.max_w | length) as \$bins | \$bins >= 1024 and \$bins <= 2048
        and (.max_w | max) == 9 and (.min_w | min) == 0.25 and (.mean_w | max) < 1.5
        and (.start_s + ((.max_w | index(9)) + 0.5) * .step_s - $1 | fabs) <= .step_s"
}

test_a_log_keeps_its_peak_on_each_clock() {
    write_log
    run 0 energy log.csv --json
    expect_peak_at 12.3455

    echo '{"fio version":"fio-3","jobs":[{"jobname":"a","groupid":0,
        "write":{"io_bytes":0,"total_ios":0,"runtime":0},
        "read":{"io_bytes":1000000,"total_ios":100,"runtime":10000}}]}' >fio.json
    run 0 energy log.csv --fio fio.json --offset 3s --json
    expect_peak_at 12.3455
    expect_json '.steps[0].start_s == 3'

    echo '{"format":1,"command":"replay","simulated":false,"trace":{"name":"mine"},
        "phases":[{"kind":"load","start_s":0,"end_s":16}]}' >run.json
    run 0 energy log.csv --run run.json --offset 3s --json
    expect_peak_at 9.3455
    expect_json '.trace.name == "mine"'
}

test_a_live_meter_gives_the_same_outline() {
    run 0 idle sim:p31 --dwell 1s --json
    expect_json '(.power_trace.max_w | length == 1024)
        and (.power_trace.step_s * 1024 - .phases[-1].end_s | fabs) < 1e-6
        and (.power_trace.max_w | max) >= ([.phases[].max_power_w] | max) - 1e-4'
    # shellcheck disable=SC2016
    expect_json '. as $run | [.phases[] | select(.kind == "forced-idle")] | length == 5 and all(
        $run.power_trace.mean_w[(.start_s + .end_s) / 2 / $run.power_trace.step_s | floor]
        / .mean_power_w - 1 | fabs < 0.05)'
    run 0 idle sim:p31 --dwell 1s --meter none --json
    expect_json 'has("power_trace") and .power_trace == null'
    run 0 meter record --json --meter 'command:while :; do echo 2; sleep 0.01; done' --time 200ms
    expect_json '.power_trace.max_w | max == 2'
}

run_tests
