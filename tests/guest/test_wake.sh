#!/bin/bash
# guest: --drive p31 --drive liar --drive spiky --drive insomniac --drive tests/guest/drives/terse.json
# kernels: 6.1 6.12
. tests/guest/lib.sh

nvmepower ps set /dev/nvme0 1 >/dev/null
before=$(settings)

run nvmepower wake-latency /dev/nvme0 --json
expect_json '.simulated == false and .outcome != "incomplete" and .settings.awake_ps == 1'
expect_json '.settings.admin_commands_watched and .nand_read'
expect_verdict 0 operational
expect_wake_near 0 3
expect_wake_near 0 4
if kernel_is 6.1; then route=direct; else route=kernel; fi
expect_json ".settings.apst_route == \"$route\""

run nvmepower wake-latency /dev/nvme0 --json --entry apst --ps 4 --samples 30
expect_wake_near 0 4

run nvmepower wake-latency /dev/nvme1 --json --ps 4 --samples 20
expect_status 1
expect_verdict 4 exceeds

# One wake in twenty is slow: of 500, fewer than the 10 that the verdict needs is a 1 in 5000 chance.
run nvmepower wake-latency /dev/nvme2 --json --ps 4 --samples 500
expect_status 1
expect_json '.states[0].wake_us.max > 150000'

run nvmepower wake-latency /dev/nvme3 --json --ps 4 --samples 100
expect_status 0
expect_json '.states[0].wake_us.median | fabs < 1000'

run nvmepower wake-latency /dev/nvme4 --json --ps 2,4 --samples 30
expect_wake_near 4 4
expect_json '.nand_read == false and (.states[0].skipped | test("refuses"))'

expect_equal "$(settings)" "$before"
expect_equal "$(find /run/nvmepower -type f ! -name '*.lock')" ''
