#!/bin/bash
# shellcheck source-path=SCRIPTDIR
. "$(dirname "$0")/harness.sh"

if ! command -v sigrok-cli >/dev/null; then
    echo "skipped: sigrok-cli is not installed"
    exit 77
fi

# The demo driver's A0 is a square wave of 10 V either way.
test_demo_driver() {
    run 0 meter record --json --time 400ms --log power.csv \
        --meter sigrok:demo:logic_channels=0,channel=A0,rate=1000,shunt=10,volts=3.3
    expect_json '.samples > 20 and (.duration_s * 1000 + 1 - .samples | fabs) < 0.1'
    expect power.csv ',3.3$'
    expect power.csv ',-3.3$'
}

test_refusals() {
    refused 'shunt=' meter record --time 1s --meter sigrok:demo,channel=A0,rate=1000
    refused 'program ended.*B7' meter record --time 1s --meter sigrok:demo,channel=B7
    refused 'add ,channel=NAME' meter record --meter sigrok:demo
}

run_tests
