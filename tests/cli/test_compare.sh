#!/bin/bash
# The text, document, page and exit status of compare.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

# wake FILE SEED [DRIVE]
wake() {
    "$nvmepower" wake-latency "sim:${3:-p31}" --seed "$2" -o "$1" >/dev/null
}

# drive FIRMWARE SERIAL WAKE_US: writes drive.json.
drive() {
    printf '{"base": "p31", "identity": {"firmware": "%s", "serial": "%s"},
             "power_states": {"4": {"wake_us": %s}}}' "$@" >drive.json
}

test_a_tail_regresses_though_the_medians_agree() {
    wake a.json 1
    wake b.json 2 spiky
    run 1 compare a.json b.json -o c.json
    expect out '^\[simulated\]'
    expect out '^  p99 wake, PS4, current$'
    expect out 'only the noise within a run'
    expect_no out '.{81}'
    expect err 'the model differs.*matched by number'
    expect_json '(.differences[0] | .call == "worse" and .method == "tail-ranks")
        and all(.differences[]; (.call == "worse") == (.change_ci_low > 0 and .metric != "read_median_us"))
        and all(.differences[] | select(.metric == "wake_median_us"); .call == "same" and .newly_failed)
        and all(.differences[] | select(.metric == "wake_max_us"); .call == "unjudged")' c.json
    run 0 compare b.json a.json
    expect out '^Better: 4$'
}

test_the_threshold_decides_what_matters() {
    wake a.json 1
    drive B 1 6200
    wake b.json 2 drive.json
    run 1 compare a.json b.json
    run 0 compare a.json b.json --threshold 10%
    expect out '^No regression found'
}

test_groups_count_drives_and_not_their_runs() {
    local seed=0 unit
    for unit in 'A 1 5900' 'A 1 5900' 'A 2 5920' 'A 3 5880' 'B 4 7000' 'B 5 7020' 'B 6 6980'; do
        # shellcheck disable=SC2086
        drive $unit
        seed=$((seed + 1))
        wake $seed.json $seed drive.json
    done
    run 1 compare --group-by firmware ./[1-7].json 1.json --json
    expect err '1.json is the same result as ./1.json, and counts only once'
    expect_json '[.sides[] | [.name, .runs, .units]] == [["A", 4, 3], ["B", 3, 3]]
        and (.differences[0] | .metric == "wake_median_us" and .ps == 4 and .method == "units")'
    run 0 compare --group-by firmware 5.json ./[1-4].json
    expect out '^Baseline  B: .*1 run of 1 drive'
    expect out '^A group of one run: B\.$'
    refused 'only one group' compare --group-by kernel 1.json 5.json
    run 1 compare ./[1-7].json
    expect out '^ +[1-4] \./1\.json +[0-9]+ #+ baseline$'
    expect_no out '.{81}'
}

test_what_is_lacking_is_listed_and_never_passes() {
    wake a.json 1
    wake b.json 2
    run 0 bench sim:p31 --time 1s -o bench.json
    run 3 compare a.json bench.json --all
    expect out '^  Throughput, '
    expect out '^    [0-9]+ -> - us: it was not measured$'
    jq '.outcome = "incomplete" | .simulated = false | .platform.kernel = "6.9"
        | .device.mounted = true | .states[4].verdict = "no-wake"' b.json >cut.json
    run 3 compare a.json cut.json
    expect out 'may not have slept'
    expect err 'cut.json: the run was cut short'
    expect err "the kernel differs: '6.1.0-sim' in a.json, '6.9' in cut.json"
    expect err 'the simulation differs'
    expect err 'the mounted state differs: no in a.json, yes in cut.json'
}

test_the_page_keeps_names_as_text_and_replaces_nothing() {
    run 0 bench sim:p31 --time 3s --meter sim -o a.json
    jq '.device.model = "<script>x</script>\u001b[2J"' a.json >b.json
    run 0 compare --group-by model a.json b.json --html page.html
    expect page.html '&lt;script&gt;x'
    expect page.html 'Power against throughput'
    expect page.html 'SIMULATED'
    for file in page.html out err; do expect_no $file $'\e'; done
    expect_no page.html '<script'
    refused 'page.html.*--overwrite' compare a.json b.json --html page.html
    run 0 compare a.json b.json --html page.html --overwrite -o c.json
    refused 'has no figures' compare a.json c.json
    head -c 500 a.json >cut.json
    refused 'cut.json' compare a.json cut.json
}

test_mistakes() {
    refused 'two results or more' compare a.json
    refused 'a.json' compare a.json b.json
    refused 'firmware, model' compare a b --group-by colour
    refused 'percentage' compare a b --threshold nan
    refused 'both --html and -o' compare a b --html x -o x
}

run_tests
