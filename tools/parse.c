/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Two passes: the first finds the command, wherever it stands; the second applies its options. */
#include "parse.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "format.h"
#include "messages.h"
#include "suggest.h"

struct scanner {
    char **next;
    bool options_ended;
};

struct token {
    const char *word;   /* NULL for an option */
    struct text option; /* as typed, without its value */
    const char *value;
};

static bool is_spelled(const struct option_spec *option, const char *typed)
{
    return typed[1] == '-' ? strcmp(typed + 2, option->name) == 0 : typed[1] == option->letter;
}

static const struct option_spec *find_in_group(const struct option_spec *option, const char *typed)
{
    for (; option && option->name; option++)
        if (is_spelled(option, typed))
            return option;
    return NULL;
}

static const struct option_spec *find_option(const struct command *command, const char *typed)
{
    const struct option_spec *option = find_in_group(general_options, typed);

    for (size_t i = 0; !option && i < MAX_OPTION_GROUPS; i++)
        option = find_in_group(command->options[i], typed);
    return option;
}

static const struct option_spec *find_in_any_command(const char *typed)
{
    const struct option_spec *option = NULL;

    for (size_t i = 0; !option && command_at(i); i++)
        option = find_option(command_at(i), typed);
    return option;
}

static void scan_option(struct scanner *scanner, const char *argument, struct token *token)
{
    size_t length = argument[1] == '-' ? strcspn(argument, "=") : 2;

    token->option = text_printf("%.*s", (int)length, argument);
    const struct option_spec *option = find_in_any_command(token->option.s);
    if (!option && argument[1] != '-')
        token->option = text_printf("%s", argument);
    else if (argument[length])
        token->value = argument + length + (argument[length] == '=');
    else if (option && option->bare_value &&
             (!*scanner->next || (scanner->next[0][0] == '-' && scanner->next[0][1])))
        token->value = option->bare_value;
    else if (option && option->value_name && *scanner->next)
        token->value = *scanner->next++;
}

static bool scan(struct scanner *scanner, struct token *token)
{
    if (!scanner->options_ended && *scanner->next && strcmp(*scanner->next, "--") == 0) {
        scanner->options_ended = true;
        scanner->next++;
    }
    if (!*scanner->next)
        return false;

    const char *argument = *scanner->next++;
    *token = (struct token){0};
    if (scanner->options_ended || argument[0] != '-' || !argument[1] ||
        isdigit((unsigned char)argument[1]))
        token->word = argument;
    else
        scan_option(scanner, argument, token);
    return true;
}

static void complain_unknown_option(const struct command *command, const char *typed)
{
    const char *name = typed + strspn(typed, "-");
    struct suggestion nearest = {0};

    for (size_t i = 0; i < MAX_OPTION_GROUPS && command->options[i]; i++)
        for (const struct option_spec *option = command->options[i]; option->name; option++)
            suggestion_consider(&nearest, name, option->name);
    if (nearest.name)
        complain("%s has no option '%s'; did you mean '--%s'?", command->name, typed, nearest.name);
    else
        complain("%s has no option '%s'; see 'nvmepower %s --help'", command->name, typed,
                 command->name);
}

static void set_flag(struct request *request, const struct option_spec *option)
{
    *(bool *)((char *)request + option->flag_offset) = true;
}

static bool apply_option(struct request *request, const struct token *token)
{
    const char *typed = token->option.s;
    const struct option_spec *option = find_option(request->command, typed);

    if (!option) {
        complain_unknown_option(request->command, typed);
        return false;
    }
    if (!option->value_name) {
        if (token->value)
            return refuse("%s takes no value; leave out '%s'", typed, token->value);
        if (option->apply)
            return option->apply(request, NULL);
        set_flag(request, option);
        return true;
    }
    if (!token->value)
        return refuse("%s needs a value: %s", typed, option->expects);
    if (!option->apply(request, token->value))
        return refuse("bad value '%s' for %s: it takes %s", token->value, typed, option->expects);
    return true;
}

static bool apply_options(char **arguments, struct request *request)
{
    struct scanner scanner = {.next = arguments};
    struct token token;

    while (scan(&scanner, &token))
        if (!token.word && !apply_option(request, &token))
            return false;
    return true;
}

static bool take_operands(const char *const *words, struct request *request)
{
    const struct command *command = request->command;

    if (*words && !*command->operands)
        return refuse("unexpected argument '%s'; %s takes none", *words, command->name);
    if (command->takes_list) {
        request->operands = words;
        while (words[request->operand_count])
            request->operand_count++;
        return true;
    }
    if (*words && command->operand_first && !command->take_operand(request, *words++))
        return false;
    if (*words)
        request->target = *words++;
    if (!request->target && command->operand_first)
        return refuse("%s needs %s; see 'nvmepower %s --help'", command->name, command->operands,
                      command->name);
    if (request->target ? !*request->target : !command->whole_machine)
        return refuse("%s needs a TARGET: a drive from 'nvmepower list', or the simulated sim:p31",
                      command->name);
    if (*words && command->take_operand && !command->operand_first &&
        !command->take_operand(request, *words++))
        return false;
    if (*words)
        return refuse("unexpected argument '%s'; usage: nvmepower %s %s [OPTIONS]", *words,
                      command->name, command->operands);
    return true;
}

/* Also notes --help and --version, which hold however wrong the other options are. */
static void collect_words(char **arguments, const char **words, struct request *request)
{
    struct scanner scanner = {.next = arguments};
    struct token token;
    size_t count = 0;

    while (scan(&scanner, &token)) {
        const struct option_spec *general =
            token.word || token.value ? NULL : find_in_group(general_options, token.option.s);

        if (token.word && count == 0 && strcmp(token.word, "help") == 0)
            request->help = true;
        else if (token.word)
            words[count++] = token.word;
        else if (general)
            set_flag(request, general);
    }
}

static bool find_command(const char *const *words, struct request *request)
{
    request->command = command_find(words[0], words[1]);
    if (request->command)
        return true;
    if (request->help && command_family_exists(words[0])) {
        request->family = words[0];
        return true;
    }
    command_complain_unknown(words[0], words[1]);
    return false;
}

/* Where the usage line has "-- COMMAND", what follows "--" is cut off, and is left unread. */
static void split_off_program(char **arguments, struct request *request)
{
    const char *words[2] = {0};
    struct scanner scanner = {.next = arguments};
    struct token token;
    size_t count = 0;

    while (*scanner.next && strcmp(*scanner.next, "--") != 0 && scan(&scanner, &token))
        if (token.word && count < 2)
            words[count++] = token.word;

    const struct command *command = count ? command_find(words[0], words[1]) : NULL;
    if (*scanner.next && command && strstr(command->operands, "-- COMMAND")) {
        request->program = (const char *const *)scanner.next + 1;
        *scanner.next = NULL;
    }
}

bool parse_command_line(char **arguments, struct request *request)
{
    size_t count = 0;

    while (arguments[count])
        count++;
    /* With room for a command's second word, and the end. */
    const char **words = request->words = must_have(calloc(count + 2, sizeof(*words)));

    split_off_program(arguments, request);
    collect_words(arguments, words, request);
    if (words[0] && !find_command(words, request))
        return false;
    if (request->help || request->version)
        return true;

    const struct command *command = request->command;
    if (!command && arguments[0])
        return refuse("no command given with '%s'; see 'nvmepower --help'", arguments[0]);
    if (!command)
        return refuse("no command given; see 'nvmepower --help', or try "
                      "'nvmepower wake-latency sim:p31'");
    return apply_options(arguments, request) &&
           take_operands(words + (strchr(command->name, ' ') ? 2 : 1), request) &&
           (!command->check || command->check(request));
}
