#!/bin/bash
# A signal cancels a measurement, and ends the program only after the result is out.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

# True if process $1 has signal $3 in mask $2 of its status.
has_signal() {
    local mask
    mask=$(sed -n "s/^$2:\t//p" "/proc/$1/status") || fail "the program ended early"
    (((0x$mask >> ($(kill -l "$3") - 1)) & 1))
}

# Starts a long run, under env's options, and returns once it handles signals. Its output is too
# large for the pipe on descriptor 3, so it cannot end before that is read.
start_run() {
    rm -f pipe run.json
    mkfifo pipe
    env --default-signal "$@" "$nvmepower" wake-latency sim:p31 --samples 20000 --json \
        -o run.json >pipe 2>err &
    pid=$!
    exec 3<pipe
    until [[ /proc/$pid/exe -ef $nvmepower ]] && has_signal "$pid" SigCgt XFSZ; do
        kill -0 "$pid" || fail "the program ended early"
    done
}

expect_end_by() {
    local expected=$((128 + $(kill -l "$1")))
    wait "$pid"
    expect_status "$expected" $?
}

# The signal may come before the first trial or after the last, so this tries until it lands between.
cancel_by() {
    for _ in {1..50}; do
        start_run
        kill -"$1" "$pid"
        kill -"$1" "$pid" 2>/dev/null
        cat <&3 >out
        expect_end_by "$1"
        [[ $(jq -r .outcome out) == incomplete ]] && return
    done
    fail "no run was cancelled by $1"
}

test_repeated_signal_leaves_the_partial_result() {
    local name
    ulimit -c 0
    for name in INT TERM HUP QUIT USR1; do
        cancel_by "$name"
        cmp out run.json || fail "the saved result differs"
    done
}

test_ignored_signal_stays_ignored() {
    start_run --ignore-signal=HUP
    kill -HUP "$pid"
    cat <&3 >out
    wait "$pid"
    expect_status 0 $?
}

test_closed_pipe_ends_it_quietly_after_saving() {
    start_run
    exec 3<&-
    expect_end_by PIPE
    expect_json '.outcome == "ok"' run.json
    expect_no err 'standard output'
}

# It waits 5 s.
if [[ ${NVMEPOWER_TEST_FULL:-0} != 0 ]]; then
    test_unread_output_does_not_outlast_a_signal() {
        start_run
        read -rn1 <&3
        kill -TERM "$pid"
        expect_end_by TERM
    }
fi

test_waiting_for_input_is_interruptible() {
    mkfifo pipe
    "$nvmepower" ps set - 3 <pipe >out 2>err &
    pid=$!
    exec 3>pipe
    # More than the pipe holds: once it is written, the program is reading.
    head -c 100000 /dev/zero | tr '\0' '\n' >&3
    ! has_signal "$pid" SigCgt TERM || fail "the signal is caught"
    kill -TERM "$pid"
    expect_end_by TERM
}

run_tests
