# shellcheck shell=bash
set -euo pipefail
export LC_ALL=C

source_dir=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
headers=("$source_dir"/include/nvmepower/*.h)

fail() {
    echo "$*"
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

# Comments start with "/*" or " *", and a declaration at the margin.
declared_functions() {
    sed -En '/^typedef/d; s/^([a-z].*[ *])?(nvmepower_[a-z0-9_]+)\(.*/\2/p' "${headers[@]}" | sort
}
