/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "complete.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

#include "scanner.h"
#include "text/document.h"

#define SYNTHETIC_TRACES "synthetic:light synthetic:heavy synthetic:office"

struct completion {
    struct nvmepower_context *context;
    const char *words[2]; /* the first that are not options */
    size_t word_count;
    bool options_ended;
    struct text open_option; /* whose value is being typed, or "" */
    const struct command *command;

    const char *typed;
    size_t kept; /* the length of its start that stays, such as "--aspm=l1," */
    size_t offered;
};

static void offer(struct completion *self, const char *candidate, const char *description)
{
    const char *rest = self->typed + self->kept;
    struct text name, about;

    if (!candidate || strncmp(candidate, rest, strlen(rest)) != 0)
        return;
    /* An added limit set brings its own name and title. */
    printf("%.*s%s%s%s\n", (int)self->kept, self->typed,
           nvmepower_escape(candidate, name.s, sizeof(name.s)), description ? "\t" : "",
           nvmepower_escape(description ? description : "", about.s, sizeof(about.s)));
    self->offered++;
}

static void offer_each(struct completion *self, const char *choices)
{
    struct text copy = text_printf("%s", choices);

    for (char *rest = copy.s, *choice; (choice = strsep(&rest, " |"));)
        offer(self, choice, NULL);
}

static void offer_listed(struct completion *self, const char *key,
                         int (*list)(struct nvmepower_context *, struct nvmepower_result **))
{
    struct nvmepower_result *result = NULL;
    const struct nvmepower_value *item;

    if (list(self->context, &result) == 0)
        for (size_t i = 0; (item = nvmepower_value_at(nvmepower_result_root(result), key, i)); i++)
            offer(self, text_at(item, "name"), text_at(item, "title"));
    nvmepower_result_free(result);
}

/* By their names alone: asking a drive anything would wake it. */
static void offer_drives(struct completion *self)
{
    glob_t found = {0};

    if (glob(strncmp(self->typed, "/dev/ng", 7) ? "/dev/nvme[0-9]*" : "/dev/ng[0-9]*", 0, NULL,
             &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            offer(self, found.gl_pathv[i], NULL);
    globfree(&found);
}

static void offer_targets(struct completion *self)
{
    bool expects_drive = self->command->changes && !self->command->works_on_files;

    offer_drives(self);
    offer_each(self, SIMULATED_DRIVES);
    if (*self->typed || !expects_drive)
        puts(":files");
}

/* `placeholder` is what the help calls the value. */
static void offer_values(struct completion *self, const char *placeholder)
{
    static const char *const files[] = {"FILE",  "[FILE]", "LOG",   "RESULT", "BASELINE",
                                        "SUITE", "LIMITS", "TRACE", "GAPS",   NULL};

    if (strcmp(placeholder, "TARGET") == 0)
        offer_targets(self);
    else if (strcmp(placeholder, "SUITE") == 0)
        offer_listed(self, "suites", nvmepower_suite_list);
    else if (strcmp(placeholder, "LIMITS") == 0)
        offer_listed(self, "limit_sets", nvmepower_check_list);
    else if (strcmp(placeholder, "TRACE") == 0 || strcmp(placeholder, "GAPS") == 0)
        offer_each(self, SYNTHETIC_TRACES);
    else if (strcmp(placeholder, "DIR") == 0)
        puts(":folders");
    else if (strchr(placeholder, '|'))
        offer_each(self, placeholder);
    for (const char *const *name = files; *name; name++)
        if (strcmp(placeholder, *name) == 0 && (self->typed[self->kept] || !self->offered))
            puts(":files");
}

static void offer_option_values(struct completion *self, const char *name)
{
    const struct option_spec *option = find_option(self->command, name);
    const char *comma = strrchr(self->typed, ',');

    if (!option || !option->value_name)
        return;
    if (option->is_list && comma)
        self->kept = (size_t)(comma + 1 - self->typed);
    if (option->choices)
        offer_each(self, option->choices);
    else
        offer_values(self, option->value_name);
}

static void offer_group(struct completion *self, const struct option_spec *option)
{
    for (; option && option->name; option++)
        offer(self, text_printf("--%s", option->name).s, option->help);
}

static void offer_options(struct completion *self)
{
    size_t length = strcspn(self->typed, "=");

    if (self->command && self->typed[length]) {
        self->kept = length + 1;
        offer_option_values(self, text_printf("%.*s", (int)length, self->typed).s);
        return;
    }
    for (size_t i = 0; self->command && i < MAX_OPTION_GROUPS; i++)
        offer_group(self, self->command->options[i]);
    offer_group(self, general_options);
}

static bool is_first_of_family(size_t index, const char *family)
{
    while (index-- > 0)
        if (command_is_in_family(command_at(index), family))
            return false;
    return true;
}

static void offer_first_words(struct completion *self)
{
    const struct command *command;

    for (size_t i = 0; (command = command_at(i)); i++) {
        struct text word = text_printf("%.*s", (int)strcspn(command->name, " "), command->name);

        if (!command_second_word(command))
            offer(self, word.s, command->summary);
        else if (!command_find(word.s, NULL) && is_first_of_family(i, word.s))
            offer(self, word.s, command_family_words(word.s).s);
    }
}

static void offer_words(struct completion *self)
{
    const struct command *command;

    if (self->command) {
        size_t index = self->word_count - (command_second_word(self->command) ? 2 : 1);

        offer_values(self, command_operand(self->command, index).s);
    }
    if (self->word_count == 0)
        offer_first_words(self);
    for (size_t i = 0; self->word_count == 1 && (command = command_at(i)); i++)
        if (command_is_in_family(command, self->words[0]))
            offer(self, command_second_word(command), command->summary);
}

static void read_line(struct completion *self, char **arguments)
{
    struct scanner scanner = {.next = arguments};
    struct token token;

    while (scan(&scanner, &token)) {
        self->open_option = token.word || token.value ? text_printf("%s", "") : token.option;
        if (!token.word || (self->word_count == 0 && strcmp(token.word, "help") == 0))
            continue;
        if (self->word_count < 2)
            self->words[self->word_count] = token.word;
        self->word_count++;
    }
    self->options_ended = scanner.options_ended;
    self->command = self->word_count ? command_find(self->words[0], self->words[1]) : NULL;
}

static bool awaits_value(const struct completion *self)
{
    const struct option_spec *option = self->command && *self->open_option.s
                                           ? find_option(self->command, self->open_option.s)
                                           : NULL;

    return option && option->value_name;
}

void print_completions(struct nvmepower_context *context, char **arguments)
{
    struct completion self = {.context = context, .typed = ""};

    for (char **argument = arguments; *argument; argument++) {
        if (!argument[1]) {
            self.typed = *argument;
            *argument = NULL;
        }
    }
    read_line(&self, arguments);
    if (self.options_ended && self.command && strstr(self.command->operands, "-- COMMAND"))
        puts(":files");
    else if (awaits_value(&self))
        offer_option_values(&self, self.open_option.s);
    else if (!self.options_ended && *self.typed == '-')
        offer_options(&self);
    else
        offer_words(&self);
}
