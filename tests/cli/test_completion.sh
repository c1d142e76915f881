#!/bin/bash
# What the completer offers, and the Tab key in an interactive bash.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"
# shellcheck source=tests/cli/completion_cases.sh
. "$(dirname "$0")/completion_cases.sh"

# offers 'CANDIDATE...' WORD...
offers() {
    local expected=$1
    shift
    run 0 __complete "$@"
    [[ $(cut -f1 out | xargs) == "$expected" ]] || fail "expected: $expected"
}

test_the_place_decides_what_is_offered() {
    offers 'list link' li
    offers 'show plan set off' help apst ''
    offers ':files list' check ''
    offers '--seed' --json wake-latency sim:p31 --se
    offers 'on off' permissive set --json sim:p31 ''
    offers ':folders' characterize -o ''
    offers ':files' compare a b c ''
    offers ':files' meter record --meter rapl -- ls -
    offers '' wake-latency --samples ''
    offers '' info sim:p31 ''
    offers '' frobnicate ''
    offers '' info --nothing=
}

test_names_are_those_that_the_program_knows() {
    local name
    run 0 __complete info sim:
    for name in "$source_dir"/data/sim/*.json; do
        name=${name##*/}
        expect out "^sim:${name%.json}$"
    done
    run 0 __complete idle --meter ''
    for name in $("$nvmepower" meter list --json | jq -r '.kinds[].kind'); do
        expect out "^$name:?$"
    done
}

test_every_fixed_choice_is_accepted() {
    local line words choice
    for line in 'bench --pattern' 'idle --profile' 'sweep --profile' 'link set --aspm' \
        'link set --speed' 'link set --clock-pm' 'wake-latency --entry' 'compare --group-by' \
        'replay --waits' 'energy --decimal-mark' 'thermal set --sensor'; do
        read -ra words <<<"$line"
        run 0 __complete "${words[@]}" ''
        expect out .
        for choice in $(<out); do
            refused "no option '--stop'" "${words[@]}" "$choice" --stop
        done
    done
}

test_tab_in_bash() {
    local line
    make_completion_files
    {
        echo ". '$source_dir/tools/completion/nvmepower.bash'"
        # After Tab, Ctrl-A goes to the line's start to make it print itself.
        for line in "${typed_lines[@]}"; do printf 'nvmepower %s\t\001echo \n' "$line"; done
    } | PATH=$PWD/bin:$PATH INPUTRC=/dev/null HISTFILE=/dev/null TERM=dumb \
        setsid -w bash --norc --noprofile -i >out 2>err
    expect_completed_lines out
}

run_tests
