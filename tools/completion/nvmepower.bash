# SPDX-License-Identifier: GPL-2.0-or-later
# Bash completion for nvmepower. The program itself names the candidates.

# Fills `words` up to the cursor. Bash splits sim:p31 and --ps=4, so the pieces are joined again.
_nvmepower_words() {
    local line=${COMP_LINE:0:COMP_POINT} index piece space
    for ((index = 0; index <= COMP_CWORD; index++)); do
        space=${line%%[![:space:]]*}
        line=${line:${#space}}
        piece=${COMP_WORDS[index]-}
        ((index < COMP_CWORD)) || piece=$line
        line=${line:${#piece}}
        if ((index == 0)) || [[ $space ]]; then
            words+=("$piece")
        else
            words[${#words[@]} - 1]+=$piece
        fi
    done
}

_nvmepower() {
    local words=() typed replaced line paths=
    _nvmepower_words
    typed=${words[${#words[@]} - 1]}
    # Readline replaces only what follows the last word break.
    replaced=$typed
    [[ $COMP_WORDBREAKS != *=* ]] || replaced=${replaced##*=}
    [[ $COMP_WORDBREAKS != *:* ]] || replaced=${replaced##*:}

    COMPREPLY=()
    while IFS=$'\t' read -r line _; do
        case $line in
        :files) paths=default ;;
        :folders) paths=dirnames ;;
        *) COMPREPLY+=("${line:${#typed}-${#replaced}}") ;;
        esac
    done < <("${words[0]/#\~\//$HOME/}" __complete "${words[@]:1}" 2>/dev/null)

    if [[ $paths && ${#COMPREPLY[@]} == 0 ]]; then
        compopt -o "$paths"
    elif [[ $paths && $typed != /dev/* && $typed != *:* ]]; then
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$replaced")
    fi
    # The rest of a meter follows without a space.
    [[ ${COMPREPLY[0]-} != *: ]] || compopt -o nospace
}

complete -F _nvmepower nvmepower
