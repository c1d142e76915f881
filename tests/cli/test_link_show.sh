#!/bin/bash
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

test_table() {
    run 0 link show sim:p31
    expect out '^\[simulated\]'
    expect out '^ASPM control +Linux$'
    expect out '^L0s +unsupported +unsupported +off +-$'
    expect out '^L1.2 +on +on +on +on$'
}

test_refusals() {
    refused 'no such device' link show /dev/nvme999
    echo '01:00.0 Non-Volatile memory controller' >plain
    refused 'plain: .*sudo lspci -xxxx' link show plain
    refused 'standard input: is no dump' link show - <<<hello
}

run_tests
