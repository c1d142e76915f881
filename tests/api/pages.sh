#!/bin/bash
# pages.sh FOLDER NVMEPOWER: each call and command has a page, and no reference leads nowhere.
# shellcheck source=tests/api/common.sh
. "$(dirname "$0")/common.sh"

nvmepower=$2
cd "$1"
[[ -e nvmepower.1 ]] || skip "the man pages were not built"

# read_page FILE: sets `text`, through a link if it is one.
read_page() {
    [[ -s $1 ]] || fail "there is no page $1"
    IFS= read -rd '' text <"$1" || true
    if [[ $text == .so\ * ]]; then
        text=${text%$'\n'}
        read_page "${text##*/}"
    fi
}

for call in $(declared_functions); do
    read_page "$call.3"
    [[ $text == *".BR $call ()"* ]] || fail "$call.3 does not describe it"
done

mapfile -t commands < <("$nvmepower" --help |
    sed -En '/^Targets/q; /^Start here/,/^$/d; s/^  ([a-z-]+( [a-z]+)?)  .*/\1/p')
((${#commands[@]} >= 30)) || fail "--help lists only ${#commands[@]} commands"
for command in "${commands[@]}"; do
    read_page "nvmepower-${command// /-}.1"
done

overview=$(<libnvmepower.3)
for header in "${headers[@]##*/}"; do
    [[ $header == nvmepower.h || $overview == *"nvmepower_${header%.h}\\f"* ]] ||
        fail "libnvmepower.3 does not name nvmepower_${header%.h}(3)"
done

# name(5), or name() for a call.
grep -ohE 'nvmepower[a-z0-9_-]*\*?\([1-8]?\)' "${headers[@]}" "$source_dir"/man/*.scd |
    sed -E 's/\(\)/(3)/; s/\*?\((.)\)/.\1/; s/^nvmepower\.3$/lib&/' | sort -u |
    while read -r page; do
        [[ -e $page ]] || fail "a header or page refers to $page, which does not exist"
    done
