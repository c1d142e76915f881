#!/bin/bash
# guest: --drive p31 --drive p41
# kernels: 6.1 6.12
. tests/guest/lib.sh

# start nvmeN [OPTION]...: a long run in the background, with signals as a terminal would give them.
start() {
    env --default-signal nvmepower wake-latency "/dev/$1" --ps 4 --samples 9999 "${@:2}" \
        >/dev/null 2>&1 &
    wait_for 30 is_measuring "$1"
}

# stop SIGNAL PID
stop() {
    local ended=0

    kill "-$1" "$2"
    wait "$2" 2>/dev/null || ended=$?
    expect_equal "$ended" $((128 + $(kill -l "$1")))
}

# Neither is what a reset would bring back.
nvmepower apst set /dev/nvme0 --table 0-2:3:700ms >/dev/null
nvmepower ps set /dev/nvme0 2 >/dev/null
before=$(settings)

for signal in INT TERM HUP PIPE; do
    start nvme0
    stop $signal $!
done
expect_equal "$(settings)" "$before"

start nvme0 --entry apst
first=$!
run nvmepower wake-latency /dev/nvme0
expect_refusal 'busy'
start nvme1 --entry apst
second=$!
sleep 1
stop TERM $first
stop INT $second
expect_equal "$(settings)" "$before"

start nvme0 --entry apst
stop KILL $!
run nvmepower restore --json
expect_status 0
expect_json '.journals[] | select(.name == "nvme0") | .status == "restored" and .samples_path != null'
expect_equal "$(settings)" "$before"

start nvme0
stop KILL $!
run nvmepower wake-latency /dev/nvme0 --ps 0
expect_status 0
expect_error 'restored the settings'
expect_equal "$(settings)" "$before"
