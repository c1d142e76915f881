#!/bin/bash
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

make_log() {
    awk 'BEGIN { print "Time (s),Power (W)"; for (i = 0; i < 3000; i++) print i / 100 ",2" }' >log.csv
}

test_a_log_gives_a_suite_its_efficiency() {
    make_log
    echo '{"name": "t", "parts": [{"name": "p", "analysis": "states", "steps": [
        {"pattern": "randread", "qd": 1, "time": "1.1s", "ps": "each"}]}]}' >own.json
    run 0 suite own.json sim:p31 --meter none -o run.json
    expect_no out 'per W'
    run 0 energy log.csv --run run.json --offset 1s -o joined.json
    expect out '^PS0 .* 6.30 +within$'
    expect out '^PS2 .* 1.90 +over$'
    expect_json '.parts[0].summary.rows | all(.mb_per_s / .mb_per_s_per_w | . > 1.99 and . < 2.01)' joined.json
}

test_a_log_gives_a_bench_its_efficiency() {
    make_log
    run 0 bench sim:p31 --time 200ms --meter none -o run.json
    run 0 energy log.csv --run run.json --offset 1s
    expect out '^Efficiency .* kIOPS/W'
}

test_every_analysis_prints_within_80_columns() {
    local kind

    for kind in table depth mix block-size span rate fill trim wear thermal states rounds \
        saturation act retention replay; do
        jq -n --arg kind "$kind" '{name: $kind, analysis: $kind, steps: [{pattern: "write",
            block: "128k", qd: [1, 2, 4], bytes: "16MB", intervals: 10}]}
            + if $kind == "rounds" then {track: [{figure: "iops"}]} else {} end'
    done | jq -s '{name: "all", parts: .}' >own.json
    run 0 suite own.json sim:p31 --destroy-data SIM-P31
    expect out '^Cache +no size: the speed never fell'
    expect out '^Throttling +none'
    expect out '^1,2,4 '
    expect_no out '.{81}|nan|\(null\)'
}

run_tests
