#!/bin/bash
# audit as a user runs it: mixed targets, exit statuses, text, and --diff.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

# report FIRMWARE PS2_EXIT_US: without a latency, it has no power table.
report() {
    printf '%s\n' 'smartctl 7.3 2022-02-28 r5338 [x86_64-linux] (local build)' \
        '=== START OF INFORMATION SECTION ===' 'Model Number: Example SSD' \
        "Firmware Version: $1" 'PCI Vendor/Subsystem ID: 0x1234' ''
    [[ -z ${2-} ]] || printf '%s\n' 'Supported Power States' \
        'St Op     Max   Active     Idle   RL RT WL WT  Ent_Lat  Ex_Lat' \
        ' 0 +     6.00W       -        -    0  0  0  0        0       0' \
        ' 1 -   0.0500W       -        -    1  1  1  1     1000    1000' \
        " 2 -   0.0050W       -        -    2  2  2  2    10000$(printf %8d "$2")" '' \
        'Supported LBA Sizes (NSID 0x1)'
}

fits_the_page() {
    expect_no out '^.{81}'
}

test_a_healthy_laptop_has_no_warning() {
    run 0 audit sim:p31
    expect out '^\[simulated\]'
    expect out '^  No warning.*set to enter PS4 \(4 mW\) after 100 ms'
    fits_the_page
    report 1 9000 >good
    run 0 audit good --json
    expect_json '.findings == [] and .simulated == false and (.devices[0] |
        .deepest_reachable_ps == 2 and .sleep_basis == "defaults" and .apst.table == null)
        and (.unchecked | any(.id == "apst-off"))
        and ([.unchecked[].id] - .devices[0].passed) == [.unchecked[].id]'
}

test_a_typed_remedy_reaches_the_state() {
    local remedy

    run 1 audit sim:p3plus
    expect out '^warning: sleep-state-unreachable'
    fits_the_page
    run 1 audit sim:p3plus --json
    read -ra remedy < <(jq -r '.findings[0].remedy | split("`")[1]' out)
    run 0 "${remedy[@]:2}" --json
    expect_json '.entries | any(.to == 4)'
}

test_targets_mix_and_the_worst_comes_first() {
    report 1 200000 >slow
    run 1 audit sim:server sim:p3plus - --json <slow
    expect_json '[.findings[] | select(.severity == "warning") | .cost_mw] == [45, 22] and
        .findings[-1].severity == "info" and (.devices | length) == 3 and .simulated'
}

test_an_unreadable_target_does_not_stop_the_others() {
    report 1 200000 >slow
    echo 'Dear support,' >letter
    run 2 audit missing letter slow --json
    expect_json '.outcome == "incomplete" and .findings[0].device == "slow"'
    expect err missing
    expect err letter
    refused letter audit letter
    refused 'two targets' audit --diff slow
}

test_a_log_alone_can_show_apst_off() {
    echo '[    0.000000] Command line: ro nvme_core.default_ps_max_latency_us=0' >log
    run 1 audit log --json
    expect_json '[.findings[].id] == ["apst-off"] and .devices[0].source == "machine" and
        (.unchecked | any(.id == "no-sleep-states"))'
}

test_captures_are_audited_and_compared() {
    echo '{"base": "p31", "power_states": {"4": {"entry_latency_us": 200000}}}' >slow.json
    run 0 capture sim:p31 -o old.json
    run 0 capture sim:slow.json -o new.json
    run 1 audit --diff old.json new.json
    expect out '^\[simulated\]'
    expect out 'apst.table: 0-3:4:100ms -> 0-2:3:100ms'
    expect out 'sleep-state-unreachable \(warning\): new'
    fits_the_page
    echo '{"format": 1, "command": "audit", "simulated": false, "devices": [1]}' >edited.json
    refused 'edited.json: a drive in it has no path' audit --diff edited.json old.json
}

test_many_reports_are_brief() {
    local i

    for i in {1..30}; do report "$i" $((i > 5 ? 200000 : 9000)) >"report$i"; done
    run 1 audit report*
    expect out '^30 drives: 0 with an error, 25 with a warning, 5 with neither'
    expect out 'sleep-state-unreachable +25$'
    expect out 'and 5 more'
    fits_the_page
}

test_diff_tells_fixed_from_unchecked() {
    report 1 200000 >old
    report 2 9000 >new
    report 3 >bare
    run 1 audit old -o saved.json
    run 0 audit --diff saved.json new
    expect out 'firmware: 1 -> 2'
    expect out 'deepest_reachable_ps: 1 -> 2'
    expect out 'sleep-state-unreachable \(warning\): fixed'
    run 1 audit --diff new old --json
    expect_json '[.drives[0].findings[].change] == ["came"]'
    run 0 audit --diff old bare --json
    expect_json '.drives[0] | [.findings[].change] == ["unchecked"] and
        [.changes[].fact] == ["firmware"]'
    run 0 audit --diff bare old --json
    expect_json '[.drives[0].findings[].change] == ["newly-checked"]'
    run 0 audit --diff saved.json old --json
    expect_json '.drives[0] | .changes == [] and .findings == []'
}

test_diff_pairs_drives_by_model() {
    run 1 audit sim:p31 sim:p3plus sim:p41 -o old.json
    run 1 audit sim:p3plus sim:sn770 sim:p31 -o new.json
    run 0 audit --diff old.json new.json --json
    expect_json '[.drives[] | [.before, .after]] == [["sim:p31", "sim:p31"],
        ["sim:p3plus", "sim:p3plus"], ["sim:p41", null], [null, "sim:sn770"]]'
}

test_the_manual_explains_every_rule() {
    local id ids

    ids=$(grep -oE '\{"[a-z0-9.-]+"' "$source_dir/lib/advise/rules.c" | cut -d'"' -f2)
    [[ $ids == *no-sleep-states* ]] || fail "the table of rules was not read"
    for id in $ids; do
        grep -Fxq "## $id" "$source_dir/man/nvmepower-findings.7.scd" || fail "$id has no section"
    done
}

run_tests
