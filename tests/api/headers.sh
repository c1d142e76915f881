#!/bin/bash
# headers.sh COMPILER OPTION...: each public header compiles alone, and nvmepower.h has them all.
# shellcheck source=tests/api/common.sh
. "$(dirname "$0")/common.sh"

command -v "$1" >/dev/null || skip "there is no $1"
"$@" -pedantic -Wall -Wextra -Wundef -Werror -fsyntax-only -I "$source_dir/include" "${headers[@]}"

for header in "${headers[@]}"; do
    name=${header##*/}
    [[ $name == nvmepower.h ]] && continue
    [[ $(<"$header") == *'extern "C" {'* ]] || fail "$name has no C linkage in C++"
    [[ $(<"${header%/*}/nvmepower.h") == *"<nvmepower/$name>"* ]] || fail "nvmepower.h lacks $name"
done
