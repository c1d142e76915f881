#!/bin/bash
# guest: --drive p31 --qemu-nvme --sata
# The guards of the commands that write, judged by the drive's own log; and how they fail.
. tests/guest/lib.sh

drive=$(namespace_of nvme0)
serial=$(xargs </sys/class/nvme/nvme0/serial)
write=(--pattern write --bs 64k --size 1M)
before=$(settings)

# Write, Write Zeroes and Dataset Management; Format and Sanitize.
changes_logged() {
    grep -cE 'queue=[1-9][0-9]* opcode=0x0[189] |queue=0 opcode=0x8[04] ' "$SHARE/drive0.log" || true
}

run nvmepower bench "$drive" "${write[@]}"
expect_refusal "add --destroy-data $serial"
run nvmepower bench "$drive" --pattern trim --overwrite-target
expect_refusal 'would destroy the data'
run nvmepower bench "$drive" "${write[@]}" --force
expect_status 2
run nvmepower prepare "$drive" --destroy-data QEMU0001
expect_refusal 'is not the serial number'
run nvmepower bench "${drive}1" "${write[@]}"
expect_refusal 'no such device'
test ! -e "${drive}1"
run nvmepower bench /dev/sda "${write[@]}" --overwrite-target
expect_refusal 'not an NVMe drive'
expect_equal "$(changes_logged)" 0

run nvmepower bench /dev/nvme0 "${write[@]}" --destroy-data "$serial" --json
expect_status 0
expect_json '.steps[0] | .ios == 16, .temperature.max_c > 0'
expect_equal "$(changes_logged)" 16

mkdir /run/disk
mkfs.ext4 -qF -O ^has_journal -E nodiscard "$drive" 8M
mount -o ro "$drive" /run/disk
logged=$(changes_logged)
run nvmepower bench "$drive" "${write[@]}" --destroy-data "$serial"
expect_refusal 'is mounted, swapped on or held'
run nvmepower bench "$drive" --size 64k
expect_status 0
expect_equal "$(changes_logged)" "$logged"
umount /run/disk
expect_equal "$(settings)" "$before"

# A partition is never a way to the whole namespace, and one that is mounted protects all of it.
qemu=$(namespace_of nvme1)
run nvmepower bench "${qemu}p1" "${write[@]}" --destroy-data QEMU0001
expect_refusal 'a partition of it was named'
mkfs.ext4 -qF -m 0 "${qemu}p1"
mount "${qemu}p1" /run/disk
run nvmepower bench "$qemu" "${write[@]}" --destroy-data QEMU0001
expect_refusal 'is mounted, swapped on or held'

# A disk that is too small from the start, and one that fills up under a sparse file.
run nvmepower bench /run/disk/new --span 1G
expect_refusal 'MiB free'
truncate -s 16M /run/disk/sparse
fallocate -l "$(($(df --output=avail -k /run/disk | tail -1) - 4096))k" /run/disk/ballast
run nvmepower bench /run/disk/sparse --pattern write --bs 1M --size 16M --overwrite-target --json
expect_status 2
expect_error 'the write at byte [0-9]+ failed: there is no space left'
expect_json '.outcome == "incomplete", .steps[0].bytes > 0'
expect_equal "$(echo /run/disk/*) $(stat -c %s /run/disk/sparse)" \
    '/run/disk/ballast /run/disk/lost+found /run/disk/sparse 16777216'
umount /run/disk

# While it writes, nothing can mount the drive. Then the drive vanishes.
has_written() { (($(changes_logged) > logged + 20)); }
unplug() {
    wait_for 30 has_written
    mount -o ro "$drive" /run/disk 2>"$TMPDIR/mount.err" || true
    echo 1 >/sys/class/nvme/nvme0/delete_controller
}
unplug &
run nvmepower bench "$drive" --pattern write --span-offset 16M --time 60s --destroy-data "$serial" --json
wait $!
expect_status 2
expect_error 'the write at byte [0-9]+ failed: the drive has vanished'
expect_json '.outcome == "incomplete", .steps[0].ios >= 20'
run cat "$TMPDIR/mount.err"
expect_output 'busy|Can.t open blockdev'
test ! -e /run/nvmepower/nvme0.journal
