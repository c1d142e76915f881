#!/bin/bash
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

test_a_finding_names_its_remedy() {
    run 1 stress sim:fragile --ps 4 --time 5s --seed 1
    expect err 'warning: .*drop off the bus'
    expect out 'Found: timeout in PS4 with ASPM L1.2'
    expect out 'l1_2_aspm'
}

test_a_profile_replaces_the_link_states() {
    run 0 stress sim:fragile --ps 4 --time 500ms --profile desktop --json
    expect_json '[.states[] | .link_state, .profile] == ["L1", "desktop"]'
}

test_the_log_ends_with_the_failed_cycle() {
    run 1 stress sim:hang --ps 4 --log log.csv --json
    expect_json ".findings[0].cycle == $(tail -n 1 log.csv | cut -d, -f1)"
    cp log.csv copy.csv
    refused 'log.csv: exists' stress sim:hang --log log.csv
    cmp -s log.csv copy.csv || fail "the log was changed"
}

test_a_pass_says_whether_the_drive_slept() {
    run 0 stress sim:insomniac --ps 4 --time 500ms --seed 1
    expect out '^L1.2 .* pass\*$'
    expect out 'but the drive was not seen to sleep'
    run 0 stress sim:p31 --ps 4 --time 1s --seed 1 --json
    expect_json '[.states[].seen_to_sleep] == [false, false, false, true]'
    run 0 stress sim:dawdler --ps 4 --time 8s --profile laptop --seed 1
    expect out 'fell asleep late'
}

test_refusals() {
    refused 'takes a duration' stress sim:p31 --time 60
    refused 'cannot be created' stress sim:p31 --log missing/log.csv
    refused 'no sleep state to enter' stress sim:server
    refused 'names no sleep state' entry-latency sim:p31 --ps 0
    refused '--force enters it' entry-latency sim:sx8200 --ps 4
}

test_entry_latency() {
    run 1 entry-latency sim:liar --ps 3 --samples 20 --seed 1
    expect out '^PS3 .* exceeds$'
    run 0 entry-latency sim:p31 --ps 3 --samples 20 --seed 1 --profile all --json
    expect_json '[.states[].profile] == ["active", "desktop", "laptop"]'
}

run_tests
