#!/bin/bash
# guest: --drive p31
# The program runs from the drive under test, and saves to it, while others use that drive.
. tests/guest/lib.sh

root=$TMPDIR/root
mkdir "$root"
mkfs.ext4 -q -E nodiscard,lazy_itable_init=1,lazy_journal_init=1 "$(namespace_of nvme0)"
mount -o noinit_itable "$(namespace_of nvme0)" "$root"
cp build/tools/nvmepower build/lib/libnvmepower.so.0 "$root"
before=$(settings)

# in_background COMMAND...: every quarter of a second, until the flag file goes.
in_background() {
    touch "$TMPDIR/going"
    while [[ -e $TMPDIR/going ]]; do
        "$@"
        sleep 0.25
    done >/dev/null &
}

measure() {
    run env LD_LIBRARY_PATH="$root" "$root/nvmepower" wake-latency /dev/nvme0 --json --ps 4 \
        -o "$root/result.json" --overwrite "$@"
    rm "$TMPDIR/going"
    wait
    expect_json '.device.mounted and .outcome != "incomplete" and .disturbed_trials > 0'
    expect_wake_near 0 4
    expect_equal "$(<"$root/result.json")" "$out"
}

in_background dd if=/dev/zero of="$root/log" bs=4k count=1 oflag=append conv=notrunc,fsync status=none
measure
expect_json '.states[0].disturbed_trials > 0'

# Block statistics miss these.
sync
in_background cat /sys/class/nvme/nvme0/hwmon*/temp1_input
measure --samples 100

expect_equal "$(settings)" "$before"
