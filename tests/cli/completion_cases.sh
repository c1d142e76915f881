# shellcheck shell=bash
# What Tab must make of a line, in every shell.
typed_lines=() completed_lines=()
while IFS='|' read -r typed completed; do
    typed_lines+=("$typed")
    completed_lines+=("nvmepower $completed")
done <<'END'
wake-l|wake-latency
apst pl|apst plan
sweep --max-i|sweep --max-idle
info sim:sn|info sim:sn770
info sim:p31 --js|info sim:p31 --json
idle sim:p31 --profile la|idle sim:p31 --profile laptop
idle --profile=de|idle --profile=desktop
link set --aspm l1,l0|link set --aspm l1,l0s
suite pts-io|suite pts-iops
check --limits chr|check --limits chromeos
replay synthetic:o|replay synthetic:office
idle --meter qi|idle --meter qis:
energy pow|energy power log.csv
energy --run=sav|energy --run=saved.json
report unit1/ch|report unit1/check.json
bench --qd sav|bench --qd sav
END

make_completion_files() {
    mkdir bin unit1
    ln -s "${nvmepower:?}" bin/nvmepower
    touch 'power log.csv' saved.json unit1/check.json
}

expect_completed_lines() {
    printf '%s\n' "${completed_lines[@]}" | diff - "$1" || fail "Tab gave other lines"
}
