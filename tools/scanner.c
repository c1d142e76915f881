/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "scanner.h"

#include <ctype.h>
#include <string.h>

static bool is_spelled(const struct option_spec *option, const char *typed)
{
    return typed[1] == '-' ? strcmp(typed + 2, option->name) == 0 : typed[1] == option->letter;
}

const struct option_spec *find_in_group(const struct option_spec *option, const char *typed)
{
    for (; option && option->name; option++)
        if (is_spelled(option, typed))
            return option;
    return NULL;
}

const struct option_spec *find_option(const struct command *command, const char *typed)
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

bool scan(struct scanner *scanner, struct token *token)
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
