/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "log_flags.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static struct nvmepower_log_options *given;

const struct nvmepower_log_options *log_flags(void)
{
    return given;
}

static void free_given(void)
{
    nvmepower_log_options_free(given);
}

static bool make_given(void)
{
    if (!given && (given = nvmepower_log_options_new()))
        (void)atexit(free_given);
    return given;
}

/* A number such as "3.3", "10m" or "1 kHz"; NAN, which every setter refuses, if it is not one. */
static double parse_quantity(const char *text, const char *unit)
{
    char *end;
    double value = strtod(text, &end);

    end += *end == ' ';
    if (*end && strchr("umkKM", *end)) {
        value *= *end == 'u' ? 1e-6 : *end == 'm' ? 1e-3 : *end == 'M' ? 1e6 : 1e3;
        end++;
    }
    return !*end || strcasecmp(end, unit) == 0 ? value : NAN;
}

static bool add_column(enum nvmepower_column role, const char *value)
{
    return make_given() && nvmepower_log_options_add_column(given, role, value) == 0;
}

static bool add_time_column(struct request *request, const char *value)
{
    (void)request;
    return add_column(NVMEPOWER_COLUMN_TIME, value);
}

static bool add_power_column(struct request *request, const char *value)
{
    (void)request;
    return add_column(NVMEPOWER_COLUMN_POWER, value);
}

static bool add_current_column(struct request *request, const char *value)
{
    (void)request;
    return add_column(NVMEPOWER_COLUMN_CURRENT, value);
}

static bool add_voltage_column(struct request *request, const char *value)
{
    (void)request;
    return add_column(NVMEPOWER_COLUMN_VOLTAGE, value);
}

static bool add_energy_column(struct request *request, const char *value)
{
    (void)request;
    return add_column(NVMEPOWER_COLUMN_ENERGY, value);
}

static bool add_shunt_column(struct request *request, const char *value)
{
    (void)request;
    return add_column(NVMEPOWER_COLUMN_SHUNT, value);
}

static bool add_clkreq_column(struct request *request, const char *value)
{
    (void)request;
    return add_column(NVMEPOWER_COLUMN_CLKREQ, value);
}

static bool add_volts(struct request *request, const char *value)
{
    (void)request;
    return make_given() &&
           nvmepower_log_options_add_voltage_v(given, parse_quantity(value, "V")) == 0;
}

static bool set_shunt(struct request *request, const char *value)
{
    (void)request;
    return make_given() &&
           nvmepower_log_options_set_shunt_ohm(given, parse_quantity(value, "ohm")) == 0;
}

static bool set_rate(struct request *request, const char *value)
{
    (void)request;
    return make_given() &&
           nvmepower_log_options_set_rate_hz(given, parse_quantity(value, "Hz")) == 0;
}

static bool set_wrap(struct request *request, const char *value)
{
    (void)request;
    return make_given() && nvmepower_log_options_set_wrap(given, parse_quantity(value, "")) == 0;
}

static bool set_decimal_mark(struct request *request, const char *value)
{
    bool comma = strcmp(value, "comma") == 0;

    (void)request;
    return (comma || strcmp(value, "point") == 0) && make_given() &&
           nvmepower_log_options_set_decimal_mark(given, comma ? ',' : '.') == 0;
}

static bool set_whole_system(struct request *request, const char *value)
{
    (void)request;
    (void)value;
    if (!make_given())
        return false;
    nvmepower_log_options_set_whole_system(given, true);
    return true;
}

const struct option_spec log_flag_options[] = {
    {.name = "volts",
     .value_name = "V",
     .help = "the voltage of a rail whose log has only current; repeat it for each such rail",
     .expects = "a voltage above 0, such as 3.3",
     .apply = add_volts},
    {.name = "shunt",
     .value_name = "OHMS",
     .help = "the resistance of the shunt whose voltage the log holds",
     .expects = "a resistance above 0, such as 0.01 or 10m",
     .apply = set_shunt},
    {.name = "sample-rate",
     .value_name = "HZ",
     .help = "rows a second, for a log without a usable time column",
     .expects = "a rate above 0, such as 1000 or 250k",
     .apply = set_rate},
    {.name = "wrap",
     .value_name = "RANGE",
     .help = "where an energy counter returns to 0, in its column's unit",
     .expects = "a number above 0, such as 262143328850",
     .apply = set_wrap},
    {.name = "time-column",
     .value_name = "COLUMN[:UNIT]",
     .help = "the column with the time",
     .expects = "one heading or column number, with a unit if need be, such as 2:ms",
     .apply = add_time_column},
    {.name = "power-column",
     .value_name = "COLUMN[:UNIT]",
     .help = "the column with a rail's power; repeat it to add rails",
     .expects = "a heading or column number, with a unit if need be, such as 2:mW",
     .apply = add_power_column},
    {.name = "current-column",
     .value_name = "COLUMN[:UNIT]",
     .help = "the column with a rail's current; repeat it to add rails",
     .expects = "a heading or column number, with a unit if need be, such as 2:mA",
     .apply = add_current_column},
    {.name = "voltage-column",
     .value_name = "COLUMN[:UNIT]",
     .help = "the column with a rail's voltage, in the order of the currents",
     .expects = "a heading or column number, with a unit if need be, such as 2:mV",
     .apply = add_voltage_column},
    {.name = "energy-column",
     .value_name = "COLUMN[:UNIT]",
     .help = "the column with a cumulative energy counter",
     .expects = "a heading or column number, with a unit if need be, such as 2:uJ",
     .apply = add_energy_column},
    {.name = "shunt-column",
     .value_name = "COLUMN[:UNIT]",
     .help = "the column with the voltage across the shunt",
     .expects = "a heading or column number, with a unit if need be, such as 2:mV",
     .apply = add_shunt_column},
    {.name = "clkreq-column",
     .value_name = "COLUMN",
     .help = "the column with the level of CLKREQ#",
     .expects = "one heading or column number",
     .apply = add_clkreq_column},
    {.name = "decimal-mark",
     .value_name = "MARK",
     .choices = "point comma",
     .help = "point or comma, for a log in which 1,234 could be either",
     .expects = "point or comma",
     .apply = set_decimal_mark},
    {.name = "whole-system",
     .help = "the log is of the whole machine, and not of the drive alone",
     .apply = set_whole_system},
    {0},
};
