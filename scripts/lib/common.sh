# shellcheck shell=bash
# What every script needs: the checkout's path, and messages.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
# Debian leaves these out of a user's PATH, and depmod, nvme and mkfs live there.
PATH=$PATH:/usr/sbin:/sbin

say() {
    printf '%s: %s\n' "${0#"$root"/}" "$*" >&2
}

die() {
    say "$@"
    exit "${failure_status:-2}"
}

# quietly COMMAND...: shows the command's output, on stderr, only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) && return
    printf '%s\n' "$output" >&2
    return 1
}
