#!/bin/bash
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

test_list_and_dry_run() {
    run 0 suite list
    expect out '^pts-iops +PTS-style'
    run 0 suite pts-tp sim:p31 --dry-run --variant enterprise
    expect out '^Written +4 TB, plus'
    expect out '^Writing needs +--destroy-data SIM-P31'
    run 0 suite fill new.bin --dry-run
    [[ ! -e new.bin ]] || fail "a dry run made the file"
}

test_a_scaled_run_says_so_and_replaces_its_own_progress() {
    run 0 suite burst sim:p31 --scale 1e-4 -o burst.json
    expect out '^Scaled +by 0.0001'
    expect out 'Left out.*--destroy-data'
    expect_json '.outcome == "ok" and .parts[0].status == "done"' burst.json
    cp burst.json before.json
    refused 'already exists' suite burst sim:p31 --scale 1e-4 -o burst.json
    refused 'was run with scale' suite burst sim:p31 -o burst.json --resume
    refused 'cannot resume' suite burst sim:p31 -o burst.json --resume --dry-run
    cmp burst.json before.json || fail "a refused run changed the result"
}

test_a_file() {
    run 0 suite burst new.bin --scale 1e-5 --json
    expect_json '[.parts[].status] == ["done", "done"] and .simulated == false'
    refused 'has no power states' suite states new.bin
    refused 'does not exist' suite retention new.bin
}

test_a_suite_file_saved_on_windows() {
    printf '\xef\xbb\xbf{"name": "own",\r\n"parts": [{"name": "p", "steps": [\r\n' >own.json
    printf '{"pattern": "read", "time": "1ms", "qd": [1, 2]}]}]}\r\n' >>own.json
    run 0 suite own.json sim:p31 --json --bs 4k,8k
    expect_json '(.steps | length) == 4'
}

test_mistakes() {
    refused 'needs NAME' suite burst
    refused 'needs -o FILE' suite burst sim:p31 --resume
    refused 'for --scale: it takes' suite burst sim:p31 --scale 2
    refused 'for --bs: it takes' suite burst sim:p31 --bs 4k,
    refused 'replays no trace' suite burst sim:p31 --max-gap 1ms
}

run_tests
