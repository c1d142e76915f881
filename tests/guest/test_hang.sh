#!/bin/bash
# guest: --drive hang
. tests/guest/lib.sh

# The kernel gives up on the read soon after we do, and then reconnects.
echo 12000 >"$(echo /sys/class/nvme/nvme0/nvme*n*)/queue/io_timeout"
echo 1 >/sys/class/nvme/nvme0/reconnect_delay
qos=/sys/class/nvme/nvme0/power/pm_qos_latency_tolerance_us
# Or the kernel's own table would use up the wakes that the drive has left.
echo 2000 >$qos
before=$(settings)

run nvmepower wake-latency /dev/nvme0 --json --ps 3,4 --samples 40
expect_status 2
expect_error 'failed while PS4 was under test'
expect_json '.failed_ps == 4 and .outcome == "incomplete" and .states[0].trials == 40'
expect_json '.states[1] | .trials > 0 and .verdict == "inconclusive"'
expect_equal "$(<$qos)" 2000

is_live() { [[ $(</sys/class/nvme/nvme0/state) == live ]]; }
wait_for 60 is_live
run nvmepower restore
expect_status 0
expect_equal "$(settings)" "$before"
