# shellcheck shell=bash
# Sourced by each test_*.sh, whose argument is the program. A test is a function named test_*; it
# runs in an empty directory of its own, and ends at its first failed expectation.
set -u

nvmepower=$(realpath "${1:?usage: $0 PATH/TO/nvmepower}")
source_dir=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
export LC_ALL=C source_dir
unset NO_COLOR
# No quirks or limit sets from this machine.
export NVMEPOWER_DATA_DIR=

fail() {
    echo "nvmepower ${arguments-}: $*"
    head -c 3000 out err 2>/dev/null
    exit 1
}

# run STATUS ARGUMENTS...: leaves the output in the files `out` and `err`.
run() {
    local expected=$1 status=0
    shift
    arguments=$*
    "$nvmepower" "$@" >out 2>err || status=$?
    expect_status "$expected" "$status"
}

expect_status() {
    [[ $1 == "$2" ]] || fail "exit status $2, expected $1"
}

# expect FILE REGEX
expect() {
    grep -Eq -- "$2" "$1" || fail "$1 lacks /$2/"
}

expect_no() {
    ! grep -Eq -- "$2" "$1" || fail "$1 has /$2/"
}

# expect_json FILTER [FILE]: the file is one document, for which the filter is true.
expect_json() {
    jq -es "length == 1 and (.[0] | $1)" "${2:-out}" >/dev/null || fail "not true: $1"
}

# refused REGEX ARGUMENTS...: exit status 2, one line that matches, and no output.
refused() {
    local pattern=$1
    shift
    run 2 "$@"
    [[ ! -s out && $(wc -l <err) == 1 ]] || fail "expected one line on standard error only"
    expect err "^nvmepower: .*$pattern"
}

# run_test NAME: leaves its output, and a last line that gives its outcome, in NAME.log.
run_test() {
    local outcome='ok     '

    mkdir "$scratch/$1"
    (cd "$scratch/$1" && "$1") &>"$scratch/$1.log" || outcome='FAILED '
    echo "$outcome $1" >>"$scratch/$1.log"
}

# Side by side, since a plain ctest runs one script at a time. Without job control, bash would have
# the background tests ignore SIGINT and SIGQUIT.
run_tests() {
    local name running=0 most=$(($(nproc) + 1))

    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    for name in $(compgen -A function test_); do
        ((running++ < most)) || wait -n
        set -m
        run_test "$name" </dev/null &
        set +m
    done
    wait
    cat "$scratch"/*.log
    [[ $(tail -qn 1 "$scratch"/*.log | grep -c '^ok ') == "$running" ]]
}
