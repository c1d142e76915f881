#!/bin/bash
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

epoch=1700000000

# write_log FIRST_TIME LENGTH RATE [FROM TO WATTS]...: 0.5 W elsewhere, with 2% of noise.
write_log() {
    awk -v first="$1" -v length_s="$2" -v rate="$3" -v loads="${*:4}" 'BEGIN {
        srand(1); n = split(loads, load, " "); print "Time (s),Power (W)"
        for (i = 0; i <= length_s * rate; i++) {
            t = i / rate; w = 0.5
            for (k = 1; k < n; k += 3) if (t >= load[k] && t < load[k + 1]) w = load[k + 2]
            printf "%.3f,%.4f\n", first + t, w * (0.98 + 0.04 * rand())
        }
    }' >log.csv
}

# job NAME GROUP [MORE_KEYS] [DIRECTION]: 10 GB and a million I/Os in 10 s.
job() {
    printf '{"jobname":"%s","groupid":%d,%s"write":{"io_bytes":0,"total_ios":0,"runtime":0},
"%s":{"io_bytes":10000000000,"total_ios":1000000,"runtime":10000}}' "$1" "$2" "${3-}" "${4:-read}"
}

# report PRINTED_AFTER_EPOCH JOB...
report() {
    local IFS=,
    printf '{\n"fio version":"fio-3","timestamp":%d,"timestamp_ms":%d,"jobs":[%s]\n}\n' \
        $((epoch + $1)) $(((epoch + $1) * 1000 + 100)) "${*:2}"
}

# expect_fio METHOD WATTS_OF_EACH_STEP [OPTION...]
expect_fio() {
    run 0 energy log.csv --fio fio.json --json "${@:3}"
    expect_json ".fio.method == \"$1\" and (.steps | length) == ([$2] | length)
        and ([[.steps[].mean_power_w], [$2]] | transpose | all(.[0] / .[1] - 1 | fabs < 0.01))"
}

test_plateau_gives_every_figure() {
    report 15 "$(job seq 0)" >fio.json
    write_log 0 30 50 1 3 7 5 15 4
    expect_fio plateau 4
    expect_json '.samples == 1501 and .warnings == [] and (.fio.offset_s - 5 | fabs) < 0.05
        and (.steps[0] | .name == "seq" and ([.mb_per_s / 1000, .iops / 1e5, .energy_j / 40,
            .j_per_gb / 4, .mb_per_s_per_w / 250, .kiops_per_w / 25] | all(. - 1 | fabs < 0.01)))'
    run 0 energy log.csv --fio fio.json
    expect out '^Placed by +the rise and fall'
    expect out '^seq +1000 +100000 +[34]\.[0-9]{3} '
}

test_two_loads_need_a_choice_or_a_clock() {
    report 30 "$(job seq 0)" >fio.json
    write_log 0 35 50 5 15 4 20 30 6
    refused '2 loads as long as the run, from (4\.9|5\.0).*--offset' energy log.csv --fio fio.json
    expect_fio offset 4 --offset 5
    expect_fio plateau 6 --from 17
    expect_fio window 6 --from 20 --to 30
    refused 'does not cover it' energy log.csv --fio fio.json --offset 28
    write_log $epoch 35 50 5 15 4 20 30 6
    expect_fio clock 6
    write_log 0 35 50 5 6 4 14 15 4
    refused 'no rise and fall' energy log.csv --fio fio.json
}

test_clock_is_checked_against_the_power() {
    report 15 "$(job seq 0 "\"job_start\":$((epoch + 5))000,")" >fio.json
    write_log $((epoch + 7200)) 20 50 5 15 4
    expect_fio plateau 4
    expect err 'another time zone'
    write_log $((epoch - 2)) 20 50 5 15 4
    expect_fio plateau 4
    expect err 'behind fio'
    write_log $((epoch + 500)) 20 50 5 15 4
    refused 'may be another run.*--offset' energy log.csv --fio fio.json
    write_log $epoch 20 50 0 21 3
    expect_fio clock 3
    expect err 'only if its clock agrees'
    write_log $epoch 12 50 5 15 4
    refused 'does not cover' energy log.csv --fio fio.json
}

test_groups_ramps_and_trims() {
    local ramp='"elapsed":35,"job options":{"ramp_time":"2s"},'
    report 38 "$(job a 0 "$ramp")" "$(job b 0 "$ramp")" "$(job t 1 '' trim)" "$(job c 2)" >fio.json
    write_log 0 45 50 3 5 5 5 15 4 16 26 2 27.5 37.5 6
    expect_fio offset 4,2,6 --offset 3
    expect_fio plateau 4,2,6
    expect_json '[.steps[] | [.name, .mb_per_s, .iops] | map(numbers |= round)]
        == [["a+b", 2000, 200000], ["t", null, 100000], ["c", 1000, 100000]]'
    report 38 "$(job a 0 '"job options":{"direct":"1","startdelay":"5"},')" "$(job b 1)" >fio.json
    refused 'leaves the order open' energy log.csv --fio fio.json
}

test_only_verify_times_directions_in_turn() {
    local counts='{"io_bytes":1000000,"total_ios":10,"runtime":5000}' verify
    write_log 0 20 10 5 15 4
    for verify in 0:5 md5:10; do
        report 15 "{\"job options\":{\"rw\":\"write\",\"verify\":\"${verify%:*}\"},
            \"read\":$counts,\"write\":$counts}" >fio.json
        expect_fio offset 4 --offset 5
        expect_json ".steps[0] | .duration_s == ${verify#*:} and .bytes == 2e6"
    done
}

test_reports_as_saved() {
    write_log 0 20 50 5 15 4
    {
        echo 'note: {see below'
        report 10 "$(job seq 0 '"elapsed":5,' | sed 's/:10000}/:5000}/')"
        report 15 "$(job seq 0 '"elapsed":10,"error":5,')"
        echo 'Run status group 0 (all jobs):'
    } | sed 's/$/\r/' >fio.json
    expect_fio plateau 4
    expect err 'seq failed with error 5'
    head -n -3 fio.json >cut.json
    refused 'cut.json:[0-9]+: .*cut short' energy log.csv --fio cut.json
    report 99 "$(job seq 0 '"elapsed":10,')" >>fio.json
    refused 'another fio run' energy log.csv --fio fio.json
    refused 'no JSON report' energy log.csv --fio log.csv
    refused 'neither --run' energy log.csv --fio fio.json --run fio.json
}

test_real_fio() {
    command -v fio >/dev/null || return 0
    fio --name=real --ioengine=null --size=1m --time_based --runtime=400ms --rate_iops=500 \
        --output-format=normal,json+ --output=fio.json || fail "fio failed"
    local counts
    counts=$(sed -n '/^{/,/^}/p' fio.json | jq -c '.jobs[0].read | {runtime, bw_bytes, iops}')
    write_log 0 2 1000 0.5 "$(jq '0.5 + .runtime / 1000' <<<"$counts")" 4
    expect_fio plateau 4
    expect_json "$counts as \$fio | .steps[0] | [.mb_per_s_per_w * 4e6 / \$fio.bw_bytes,
        .kiops_per_w * 4e3 / \$fio.iops] | all(. - 1 | fabs < 0.01)"
}

test_buffered_jobs_get_a_warning() {
    local options

    write_log 0 30 50 5 15 4
    report 15 "$(job seq 0 '"job options":{"rw":"read"},')" >fio.json
    expect_fio plateau 4
    expect err 'job seq went through the page cache'
    for options in '"direct":"1"' '"buffered":"0"' '"ioengine":"io_uring_cmd"'; do
        report 15 "$(job seq 0 "\"job options\":{$options},")" >fio.json
        expect_fio plateau 4
        expect_no err 'page cache'
    done
}

run_tests
