/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "help.h"

#include <stdio.h>
#include <string.h>

#include "command.h"
#include "text/format.h"
#include "text/terminal.h"

#define COMMAND_COLUMN 19
#define MIN_OPTION_COLUMN 22

static void print_section(const char *title)
{
    printf("\n%s%s:%s\n", style_on(STYLE_BOLD), title, style_off(STYLE_BOLD));
}

static void print_item(const char *name, int column, const char *text)
{
    print_wrapped(text_printf("  %-*s", column - 2, name).s, text);
}

static struct text option_label(const struct option_spec *option)
{
    return text_printf("%s--%s %s", option->letter ? text_printf("-%c, ", option->letter).s : "",
                       option->name, option->value_name ? option->value_name : "");
}

static int option_column(const struct command *command)
{
    size_t column = MIN_OPTION_COLUMN;

    for (size_t i = 0; i < MAX_OPTION_GROUPS && command->options[i]; i++) {
        for (const struct option_spec *option = command->options[i]; option->name; option++) {
            size_t needed = strlen(option_label(option).s) + 4;

            column = needed > column ? needed : column;
        }
    }
    return (int)column;
}

static void print_options(const struct option_spec *option, int column)
{
    for (; option->name; option++)
        print_item(option_label(option).s, column, option->help);
}

static void print_command_help(const struct command *command)
{
    int column = option_column(command);

    /* Options cannot follow "--". */
    const char *rest = strstr(command->operands, " [--");
    int length = (int)(rest ? (size_t)(rest - command->operands) : strlen(command->operands));

    printf("Usage: nvmepower %s%s%.*s [OPTIONS]%s\n\n", command->name, length ? " " : "", length,
           command->operands, rest ? rest : "");
    print_wrapped("", command->description);
    print_section("Options");
    for (size_t i = 0; i < MAX_OPTION_GROUPS && command->options[i]; i++)
        print_options(command->options[i], column);
    print_options(general_options, column);
    print_section("Examples");
    for (size_t i = 0; i < MAX_EXAMPLES && command->examples[i]; i++)
        printf("  %s\n", command->examples[i]);
}

static void print_family_help(const char *family)
{
    const struct command *command;

    printf("Usage: nvmepower %s COMMAND [TARGET] [OPTIONS]\n", family);
    print_section("Commands");
    for (size_t i = 0; (command = command_at(i)); i++)
        if (command_is_in_family(command, family))
            print_item(command->name, COMMAND_COLUMN, command->summary);
    printf("\n`nvmepower %s COMMAND --help` gives its options and examples.\n", family);
}

static void print_overview(void)
{
    puts("Usage: nvmepower COMMAND [TARGET] [OPTIONS]\n\n"
         "Inspect, set and measure the power states of an NVMe drive.");
    print_section("Start here");
    puts("  nvmepower wake-latency sim:p31      try it on a simulated drive, without root\n"
         "  sudo nvmepower audit                why is my drive not asleep?\n"
         "  sudo nvmepower characterize /dev/nvme0 -o unit1\n"
         "                                      measure and judge a drive; it only reads");
    for (const struct command_group *group = command_groups; group->title; group++) {
        print_section(group->title);
        for (const struct command *const *command = group->commands; *command; command++)
            print_item((*command)->name, COMMAND_COLUMN, (*command)->summary);
    }
    print_section("Targets");
    print_item("/dev/nvme0", COMMAND_COLUMN, "a controller, or its namespace or partition");
    print_item("sim:NAME", COMMAND_COLUMN, "a simulated drive, such as sim:p31 or sim:FILE.json");
    print_item("FILE", COMMAND_COLUMN, "a capture, or saved smartctl or nvme output; - is stdin");
    print_section("Common options");
    print_options(output_options, MIN_OPTION_COLUMN);
    print_options(general_options, MIN_OPTION_COLUMN);
    puts("\nExit status: 0 done, 1 a verdict failed, 2 could not be done, 3 undecided.\n"
         "`nvmepower COMMAND --help` gives a command's options and examples.");
}

void print_help(const struct request *request)
{
    if (request->command)
        print_command_help(request->command);
    else if (request->family)
        print_family_help(request->family);
    else
        print_overview();
}
