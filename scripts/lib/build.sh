# shellcheck shell=bash
# Configures and builds, in folders of the checkout. Needs common.sh.

: "${root:?}"

# as_owner COMMAND...: under sudo, acts as the checkout's owner, who must be able to build again.
as_owner() {
    if ((EUID == 0)) && [[ ! -O $root ]]; then
        setpriv --reuid "$(stat -c %u "$root")" --regid "$(stat -c %g "$root")" --clear-groups \
            env -u TMPDIR "$@"
    else
        "$@"
    fi
}

# configure FOLDER [CMAKE_OPTION]...
configure() {
    local folder=$root/$1 generator=(-G Ninja)
    shift

    [[ -e $folder/Makefile ]] && generator=()
    [[ $# == 0 && (-e $folder/build.ninja || -e $folder/Makefile) ]] && return
    as_owner mkdir -p "$folder" || die "cannot create $folder"
    quietly as_owner flock "$folder" cmake -S "$root" -B "$folder" "${generator[@]}" "$@" ||
        die "could not configure $folder"
}

# build FOLDER [TARGET]...: everything, when no target is named.
build() {
    local folder=$root/$1
    shift

    quietly as_owner flock "$folder" cmake --build "$folder" --target "${@:-all}" ||
        die "the build in $folder failed"
}
