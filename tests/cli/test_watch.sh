#!/bin/bash
# The text, options and mistakes of watch.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

test_text_is_labelled_and_fits() {
    run 0 watch sim:p31
    expect out '^\[simulated\]'
    expect out 'ESTIMATED TIME'
    expect out '^sim-sensors +8\+ pids +temperature +20 +[0-9]+ +3\.0. s$'
    expect_no out '.{81}'
}

test_a_report_names_the_states() {
    run 0 watch sim:p31 --time 10min --drive sim:p31 --json
    expect_json '.simulated and .duration_s == 600 and [.estimate.states[].name] == ["awake", "PS4"]'
}

test_a_capture_names_the_states() {
    run 0 capture sim:p31 -o capture.json
    run 0 watch sim:p31 --drive capture.json --json
    expect_json '[.estimate.states[].name] == ["awake", "PS4"]'
    refused 'name a report of that drive' watch sim:p41 --drive capture.json
}

test_mistakes() {
    : >report.txt
    refused '--time: it takes' watch sim:p31 --time 0
    refused 'missing.txt' watch sim:p31 --drive missing.txt
    refused 'report.txt' watch sim:p31 --drive report.txt
    refused 'is not a drive' watch report.txt
}

run_tests
