#!/bin/bash
# guest: --drive p31 --qemu-nvme
. tests/guest/lib.sh

address=$(</sys/class/nvme/nvme1/address)

run nvmepower link show /dev/nvme0
expect_status 0
expect_output 'no PCIe link'

run nvmepower link show --json
expect_status 0
expect_json '[.devices[].links | length] == [0, 1]'
expect_json '.aspm_policy == "default" and .devices[1].aspm_control == "linux"'
expect_json '.devices[1].links[0] | .speed_gt_s == 2.5 and .states.l0s.supported'
live=$out

lspci -D -n -vv >"$TMPDIR/decoded" 2>/dev/null
run jq --rawfile lspci "$TMPDIR/decoded" -f tests/support/lspci.jq <<<"$live"
expect_json '(.ends | length) == 2 and .differences == []'

lspci -xxxx >"$TMPDIR/dump"
run nvmepower link show "$TMPDIR/dump" --json
expect_json ".devices[0].links == $(jq -c '.devices[1].links' <<<"$live")"
run nvmepower link show "/sys/bus/pci/devices/$address/config" --json
expect_json '.source == "config" and .devices[0].links[0].device.states.l0s.supported'

run as_nobody nvmepower link show /dev/nvme1 --json
expect_status 0
expect_json '.devices[0] | .aspm_control == "linux" and (.notes[0] | test("sudo"))'
expect_json '.devices[0].links[0] | .generation == 1 and .width == 1 and .port.max_generation == 4'
expect_json '.devices[0].links[0].states[] | .supported == null and .enabled == null'
