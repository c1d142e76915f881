#!/bin/bash
# The commands that inspect and change a drive.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

write_report() {
    cat >report.txt <<'END'
=== START OF INFORMATION SECTION ===
Model Number:                       Example Drive
Firmware Version:                   1.0

Supported Power States
St Op     Max   Active     Idle   RL RT WL WT  Ent_Lat  Ex_Lat
 0 +     6.25W       -        -    0  0  0  0        0       0
 1 -   0.0500W       -        -    1  1  1  1     1000    2000
 2 -   0.0025W       -        -    2  2  2  2     5000   44000

END
}

test_list() {
    run 0 list sim:server
    expect out '^/dev/nvme0 .* unsupported$'
    expect out '^  /dev/nvme0n2 .*B in '
}

test_info_shows_a_report_as_it_is() {
    write_report
    run 0 info - <report.txt
    expect out '^Example Drive, firmware 1.0 \(standard input\)'
    expect out '^PS0 +yes +6\.25 +- +- +- +- +0/0 +0/0$'
    expect out '^PS2 +no +0\.0025 +- +- +5000 +44000 +2/2 +2/2$'
    expect_no out simulated
}

test_one_of_several_drives_is_chosen() {
    write_report
    { cat report.txt && echo '# smartctl -c /dev/nvme1' && sed s/Example/Other/ report.txt; } >two
    run 2 info two
    expect err "holds 2 drives"
    run 0 info two#nvme1
    expect out '^Other Drive'
    run 0 apst plan two#1
    expect out '^Example Drive'
    run 2 info two#3
    expect err 'no such drive'
    cp report.txt two#2
    run 0 info two#2
    expect out '^Example Drive'
}

test_a_cut_short_report_gives_no_plan() {
    write_report
    head -n 8 report.txt >cut.txt
    run 0 info cut.txt --json
    expect_json '.power_states_partial and (.power_states | length) == 2'
    run 2 apst plan cut.txt
    expect err 'cut short'
}

test_a_saved_apst_table_has_no_policy() {
    printf '%s\n' '(APSTE): Enabled' 'Entry[ 0]' '(ITPT): 100 ms' '(ITPS): 3' >apst.txt
    run 0 apst show apst.txt --json
    expect_json '.entries == [{from: 0, to: 3, idle_ms: 100}] and .unknown_from_ps == 1 and
        .enabled and .policy == null and .matches_kernel_plan == null'
    run 2 info apst.txt
    expect err 'only an APST table'
}

test_plan_shows_both_rules_and_the_reasons() {
    write_report
    run 0 apst plan report.txt
    expect out '^Rule that applies: tiered'
    expect out '^PS1 +PS2 +2000 ms$'
    expect out '^PS2 +reached after 2\.1 s'
    expect out '^Other rule: legacy'
    expect out '^PS1 +PS2 +2450 ms$'
    run 0 apst plan report.txt --max-latency-us 5.5ms
    expect out '^PS2 +skipped: .*latency'
    run 0 apst plan report.txt --max-latency-us 0
    expect out '^APST stays off: [^-]'
}

test_blocked_warning_waits_for_the_work() {
    write_report
    mkfifo pipe
    exec 3<>pipe
    dd if=/dev/zero of=pipe bs=1 oflag=nonblock 2>/dev/null
    "$nvmepower" apst plan report.txt -o plan.json >out 2>pipe 3<&- &
    until [[ -s plan.json ]]; do
        kill -0 $! || fail "the program ended early"
        sleep 0.01
    done
    exec 4<pipe 3<&-
    tr -d '\0' <&4 >err
    expect err '^nvmepower: warning: .*APST'
    [[ $(wc -l <err) == $(jq '.warnings | length' plan.json) ]] || fail "expected each one once"
}

test_policy_options_reach_the_library() {
    run 0 apst plan sim:p31 --json --max-latency-us 1s --primary-timeout-ms 0.25s \
        --primary-tolerance-us 3 --secondary-timeout-ms 4 --secondary-tolerance-us=5ms
    expect_json '.policy == {max_latency_us: 1000000, primary_timeout_ms: 250,
        primary_tolerance_us: 3, secondary_timeout_ms: 4, secondary_tolerance_us: 5000}'
}

test_changes_say_how_to_undo_them() {
    local state
    for state in 2 PS2 ps2; do
        run 0 ps set sim:p31 "$state"
        expect out '^Power state +PS2 \(operational\)'
    done
    expect out '^To undo +.*nvmepower ps set'
    expect out 'lasts only for this command'
    run 0 apst off sim:p31
    expect out '^APST +now off'
    expect out '^Overwritten by '
    run 0 apst set sim:p31 --primary-timeout-ms 700
    expect out '^PS0 +PS[34] +700 ms$'
}

test_force_allows_an_avoided_state() {
    refused '--force' ps set sim:sx8200 4
    run 0 ps set sim:sx8200 4 --force
}

test_library_errors_are_one_line() {
    write_report
    refused 'no-such-drive' info sim:no-such-drive
    refused 'missing.txt' info missing.txt --json
    refused 'PS9' ps set sim:p31 9
    refused 'nonsense' apst set sim:p31 --table nonsense
    refused 'report' wake-latency report.txt
}

test_restore_with_nothing_to_do() {
    run 0 restore sim:p31
    expect out '^Nothing to restore'
}

run_tests
