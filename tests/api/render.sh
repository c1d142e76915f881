#!/bin/bash
# render.sh FOLDER: the pages render without a warning, and those of the library fit 80 columns.
# shellcheck source=tests/api/common.sh
. "$(dirname "$0")/common.sh"

cd "$1"
[[ -e nvmepower.1 ]] || skip "the man pages were not built"
command -v groff >/dev/null || skip "there is no groff"

# What `man --warnings` runs, but once for many pages.
render() {
    groff -k -Kutf8 -t -man -Tutf8 -wmac -rLL=78n -P-cbou "$@"
}

mapfile -t others < <(grep -L '^\.so ' ./*.[157])
mapfile -t library < <(grep -L '^\.so ' ./*.3)
warnings=$(render -z "${others[@]}" 2>&1)
[[ -z $warnings ]] || fail "$warnings"
! render "${library[@]}" 2>&1 | LC_ALL=C.UTF-8 grep -E 'troff:|.{81}' || fail "in section 3"
