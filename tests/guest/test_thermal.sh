#!/bin/bash
# guest: --drive p41plus --qemu-nvme
. tests/guest/lib.sh

# feature nvmeN ID [DWORD_11]: the value, as nvme-cli reads it.
feature() {
    local answer
    answer=$(nvme get-feature "/dev/$1" -f "$2" --cdw11 "${3:-0}")
    [[ $answer =~ value:\ *(0x)?([0-9a-f]+) ]] || fail "no value in: $answer"
    echo $((16#${BASH_REMATCH[2]}))
}

undo() {
    bash -c "$(jq -r .undo <<<"$out")" >/dev/null
}

for drive in nvme0 nvme1; do
    log=$(nvme smart-log "/dev/$drive" -o json)
    over_k=$(feature "$drive" 4)
    run nvmepower thermal show "/dev/$drive" --json
    expect_json "[.sensors[].temperature_c + 273] ==
        ($log | [to_entries[] | select(.key | test(\"^temperature\")).value])"
    expect_json ".sensors[0].over_c + 273 == $over_k"

    run nvmepower thermal set "/dev/$drive" --over 66 --under -5 --json
    expect_status 0
    expect_equal "$(feature "$drive" 4) $(feature "$drive" 4 0x100000)" '339 268'
    undo
    expect_equal "$(feature "$drive" 4) $(feature "$drive" 4 0x100000)" "$over_k 0"
done

run nvmepower thermal set /dev/nvme0 --tmt1 60 --json
expect_equal "$(feature nvme0 0x10)" $((333 << 16 | 349))
undo
expect_equal "$(feature nvme0 0x10)" $((346 << 16 | 349))

run nvmepower permissive set /dev/nvme0 on --json
expect_equal "$(feature nvme0 0x11)" 1
undo
run nvmepower permissive show /dev/nvme0 --json
expect_json '.enabled == false'

run nvmepower thermal set /dev/nvme1 --tmt1 60
expect_refusal 'no host-controlled thermal management'
run nvmepower permissive set /dev/nvme1 on
expect_refusal 'no permissive mode'
run as_nobody nvmepower thermal show /dev/nvme0
expect_refusal 'sudo'
run nvmepower ps transitions /dev/nvme1
expect_status 0
expect_output 'no transition to measure'

before=$(controller_settings nvme0)
true_us=$(jq '.wake_us["4"]' "$SHARE/drive0.truth.json")
run nvmepower ps transitions /dev/nvme0 --ps 0,1,4 --samples 15 --json
expect_json '.transitions | length == 6 and all(.target_confirmed and .trials == 15)'
expect_json ".transitions[] | select(.from == 4) | .time_us.median - $true_us | fabs < 0.3 * $true_us + 1000"
expect_equal "$(controller_settings nvme0)" "$before"
