#!/bin/bash
# The guest offers what the other tests rely on. Nothing here runs nvmepower.
# guest: --qemu-nvme --sata
. tests/guest/lib.sh

run nvme id-ctrl /dev/nvme0 -o json
expect_status 0
expect_json '(.mn | startswith("QEMU")), .npss == 0, .apsta == 0'
expect_equal "$(namespace_of nvme0)" /dev/nvme0n1

# The drive is behind a root port, so it has a link.
run lspci -PP -d ::0108
expect_output '^[0-9a-f:.]+/[0-9a-f:.]+ '

# The partitions exist, and hold no blank data.
for partition in /dev/nvme0n1p1 /dev/sda1; do
    expect_equal "$(head -c 4096 "$partition" | tr -d '\0' | wc -c)" 4096
done

run fio --name=read --filename=/dev/nvme0n1 --readonly --rw=randread --direct=1 \
    --ioengine=io_uring --number_ios=20 --output-format=json
expect_json '.jobs[0].read.total_ios == 20'

run as_nobody nvme get-feature /dev/nvme0 -f 2
expect_error 'Permission denied'

before=$(settings)
expect_equal "$(settings)" "$before"
echo 123 >/sys/module/nvme_core/parameters/apst_primary_timeout_ms
run diff <(echo "$before") <(settings)
expect_output '^> .*apst_primary_timeout_ms:123$'

run grep -w tracefs /proc/mounts
expect_status 1
mount -t tracefs tracefs /sys/kernel/tracing
test -d /sys/kernel/tracing/events/nvme/nvme_setup_cmd

mkfs.ext4 -qF /dev/nvme0n1p1
mkdir /run/disk
mount /dev/nvme0n1p1 /run/disk
touch /run/disk/file "$SHARE/file"

run touch file
expect_error 'Read-only file system'
