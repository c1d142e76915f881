#!/bin/bash
# exports.sh NM SHARED STATIC: the headers, the version map and both libraries name the same calls.
# shellcheck source=tests/api/common.sh
. "$(dirname "$0")/common.sh"

nm=$1 shared=$2 static=$3

# Names with two underscores or a dot are the compiler's and the sanitizers'.
symbols() {
    "$nm" --defined-only --extern-only "$@" |
        awk 'NF == 3 && $2 != "A" && $3 !~ /^__|\./ || $3 ~ /^nvmepower_/ { sub(/@.*/, "", $3); print $3 }'
}

# same_as_headers WHAT <NAMES
same_as_headers() {
    sort | diff <(declared_functions) - || fail "the headers (<) and $1 (>) differ"
}

sed -En 's/^ +([a-z][^ ]*);$/\1/p' "$source_dir/lib/libnvmepower.map" |
    same_as_headers lib/libnvmepower.map
symbols --dynamic "$shared" | same_as_headers "the shared library"
symbols "$static" | same_as_headers "the static library"
grep -qaF libnvmepower.so.0 "$shared" || fail "the SONAME is not libnvmepower.so.0"
echo "$(declared_functions | wc -l) calls"
