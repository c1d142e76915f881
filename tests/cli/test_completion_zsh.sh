#!/bin/bash
# The Tab key in an interactive zsh.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"
# shellcheck source=tests/cli/completion_cases.sh
. "$(dirname "$0")/completion_cases.sh"

if ! zsh -fc 'zmodload zsh/zpty' 2>/dev/null; then
    echo "skipped: needs zsh"
    exit 77
fi

test_tab_in_zsh() {
    make_completion_files
    cat >.zshrc <<'END'
fpath=($source_dir/tools/completion $fpath)
autoload compinit && compinit -u -D
bindkey -e
keep() { print -r -- "$*" >>lines }
PS1='ready> '
END
    # Its line editor needs a terminal. After Tab, Ctrl-A goes to the line's start.
    PATH=$PWD/bin:$PATH ZDOTDIR=$PWD TERM=vt100 timeout 60 zsh -fs "${typed_lines[@]}" >out 2>err <<'END'
zmodload zsh/zpty
zpty shell zsh -d -i
# It switches bracketed paste, mode 2004, on when it is ready for keys.
for line; do
    zpty -r shell screen '*ready> *2004h*'
    zpty -w shell "nvmepower $line"$'\t\001'"keep "
done
zpty -r shell screen '*ready> *2004h*'
zpty -d shell
END
    expect_completed_lines lines
}

run_tests
