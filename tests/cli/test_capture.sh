#!/bin/bash
# A capture stands for its machine, however it was mailed, and is refused where it cannot.
# shellcheck source-path=SCRIPTDIR
. "$(dirname "$0")/harness.sh"

readers=(audit list info 'ps get' 'apst show' 'apst plan' 'link show' 'thermal show' 'permissive show')

# One line for each document, without what is masked or names its source.
figures() {
    sed -E 's/sim:p31|c\.json(#nvme0)?|\/dev\/nvme0/DRIVE/g' "$1" |
        jq -c 'del(.. | objects | .serial, .source, .command_line)'
}

test_every_reader_gives_the_same_figures() {
    run 0 capture sim:p31 -o c.json
    expect out 'simulated'
    expect_json '.format == 1 and .command == "capture" and .simulated and .missing == []' c.json
    expect_no c.json 'SIM0|53 49 4d 30'
    for reader in "${readers[@]}"; do
        read -ra words <<<"$reader"
        run 0 "${words[@]}" sim:p31 --json
        cat out >>live
        run 0 "${words[@]}" c.json --json
        expect_no err 'not captured'
        cat out >>captured
    done
    diff <(figures live) <(figures captured) || fail "the capture gives other figures"
    expect_json '.device | .source == "capture" and .serial == "MASKED-1"'
}

test_without_a_file_it_says_how_to_save() {
    run 0 capture sim:p31
    expect out 'Nothing was saved.*-o capture.json'
}

# This file is never made again: every release has to read it.
test_the_first_format_still_opens() {
    for reader in "${readers[@]}"; do
        read -ra words <<<"$reader"
        run 0 "${words[@]}" "$source_dir/tests/fuzz/captures/format-1.json#nvme0" --json
        cat out >>all
    done
    jq -s '{documents: .}' all >out
    expect_json '.documents | .[2].power_states[4].exit_latency_us == 9000 and .[4].enabled'
}

test_a_mailed_capture_opens() {
    run 0 capture sim:p31 -o c.json
    run 0 apst show - <c.json
    mv out expected
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' c.json; } >windows
    iconv -t UTF-16 c.json >wide
    { echo 'Hi {all}, here it is:' && sed 's/^/> > /' c.json && echo Thanks; } >quoted
    jq -Sc . c.json >squeezed
    for file in windows wide quoted squeezed; do
        run 0 apst show - < <(cat "$file")
        cmp -s out expected || fail "$file reads differently"
    done
    run 0 info <(cat c.json)
    run 0 info -- '-#nvme0' <c.json
}

test_a_damaged_capture_is_refused() {
    run 0 capture sim:p31 -o c.json
    head -c 5000 c.json >bad
    refused 'bad: is a capture that was cut short' info bad
    sed '/"800":/d' c.json >bad
    refused 'damaged or edited at "/dev/nvme0" in machine.admin' info bad
    sed 's/, *$//' c.json >bad
    refused 'bad:3: the capture is damaged' list bad
    jq '.format = 2' c.json >bad
    refused 'format 2.*newer nvmepower' link show bad
    jq '.machine.files = 7' c.json >bad
    refused 'no machine.files' info bad
    cat c.json c.json >bad
    refused 'a second capture' info bad
    refused 'no such drive, only nvme0' info c.json#nvme4
    jq 'del(.machine.files["/sys/class/nvme/nvme0/state"])' c.json >older
    run 0 list older
    expect err 'state was not captured'
}

test_what_changes_or_measures_refuses_it() {
    run 0 capture sim:p31 -o c.json
    for command in 'apst off' wake-latency restore watch bench; do
        read -ra words <<<"$command"
        refused 'c.json: a capture cannot be used to' "${words[@]}" c.json
    done
    refused 'a capture cannot be used to' bench c.json#nvme0
}

run_tests
