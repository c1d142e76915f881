#!/bin/bash
# Every field of `link show` against lspci's own decoding of real machines' config space.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

dumps=${NVMEPOWER_TEST_DATA:-$source_dir/../shared/data}/lspci/hex
if [[ ! -d $dumps ]] || ! type -P lspci >/dev/null; then
    echo "skipped: needs lspci, and dumps in \$NVMEPOWER_TEST_DATA/lspci/hex"
    exit 77
fi

# Beside a drive, other functions are not shown, so each of those gets a dump of its own.
show_every_function() {
    local address shown

    run 0 link show "$1" --json
    shown=$(<out)
    echo "$shown" >documents
    for address in "${@:2}"; do
        [[ $shown != *"$address"* ]] || continue
        lspci -F "$1" -D -n -xxxx -s "$address" >single
        run 0 link show single --json
        cat out >>documents
    done
}

test_every_function_of_every_dump() {
    local dump addresses

    for dump in "$dumps"/*; do
        lspci -F "$dump" -D -n -vv >decoded 2>/dev/null || fail "lspci cannot read $dump"
        mapfile -t addresses < <(grep -Eo '^[0-9a-f:.]+' decoded)
        show_every_function "$dump" "${addresses[@]}"
        jq -c --rawfile lspci decoded -f "$source_dir/tests/support/lspci.jq" documents >out
        expect out '"differences":\[\]'
        expect_json ".ends | unique | length == ${#addresses[@]}"
    done
}

run_tests
