/* The dump readers on other people's files. */
#include "test_dump_support.h"

#include <glob.h>
#include <stdio.h>

/* Compares with the table as scanf reads it, which is enough for a report that nobody pasted. */
static void check_against_text(const char *path, const struct identity *identity)
{
    FILE *file = fopen(path, "r");
    char line[512], cells[5][16], expected[128], actual[128];
    unsigned ps = 0;

    assert_non_null(file);
    while (fgets(line, sizeof(line), file)) {
        const struct power_state *state = &identity->states[ps % MAX_POWER_STATES];

        if (starts_with(line, "Model Number:"))
            assert_string_equal(identity->model, trim_end(line + 13 + strspn(line + 13, " ")));
        if (sscanf(line, " %15[0-9] %15[+-] %15[0-9.]W %*s %*s %*s %*s %*s %*s %15s %15s", cells[0],
                   cells[1], cells[2], cells[3], cells[4]) != 5)
            continue;
        format_text(expected, sizeof(expected), "%s %s %s %s %s", cells[0], cells[1], cells[2],
                    cells[3], cells[4]);
        format_text(actual, sizeof(actual), "%u %c %.*f %u %u", ps++,
                    state->operational ? '+' : '-', (int)strlen(strchr(cells[2], '.') + 1),
                    isnan(state->max_power_w) ? 0 : state->max_power_w, state->entry_latency_us,
                    state->exit_latency_us);
        assert_string_equal(actual, expected);
    }
    fclose(file);
    assert_int_equal(identity->state_count, ps);
}

static void check_files(const char *pattern, const char *format)
{
    glob_t found;

    assert_int_equal(glob(real_input_path(pattern), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        struct outcome outcome = load_path(path);

        assert_string_equal(outcome.message, "");
        assert_string_equal(outcome.dump.source, format);
        assert_true(outcome.dump.identity.model[0] && outcome.dump.identity.firmware[0]);
        assert_int_not_equal(outcome.dump.identity.vendor_id, UNKNOWN);
        assert_int_equal(outcome.dump.identity.state_count == 0,
                         strstr(path, "no-power-table") != NULL);
        if (strcmp(format, "smartctl") == 0)
            check_against_text(path, &outcome.dump.identity);
    }
    globfree(&found);
}

static void every_file_is_read(void **state)
{
    (void)state;
    check_files("smartctl/*.txt", "smartctl");
    check_files("smartctl/json/*.json", "smartctl-json");
    check_files("nvme-cli/*.bin", "identify");
}

static void assert_last_state(const char *name, unsigned ps, double max_power_w, uint32_t entry_us,
                              uint32_t exit_us)
{
    struct outcome outcome = load_path(real_input_path(name));
    const struct power_state *last = &outcome.dump.identity.states[ps];

    assert_int_equal(outcome.dump.identity.state_count, ps + 1);
    assert_near(last->max_power_w, max_power_w, 1e-12);
    assert_int_equal(last->entry_latency_us, entry_us);
    assert_int_equal(last->exit_latency_us, exit_us);
}

static void known_drives_have_their_figures(void **state)
{
    (void)state;
    assert_last_state("smartctl/json/TEAM-TM8FP6256G-7.5-abridged.json", 4, 0.005, 54000, 45000);
    assert_last_state("nvme-cli/id-ctrl-toshiba-THNSN5512GPU7.bin", 5, 0.006, 100000, 50000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_file_is_read),
        cmocka_unit_test(known_drives_have_their_figures),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
