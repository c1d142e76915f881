#include "device/command_line_text.h"

#include <string.h>

#include "base/util.h"

enum {
    WORD_SIZE = 128,
};

static bool is_among(const char *word, size_t length, const char *const *words)
{
    for (; *words; words++)
        if (strlen(*words) == length && starts_with(word, *words))
            return true;
    return false;
}

static bool opens_with_parameter(const char *text)
{
    static const char *const bare[] = {"ro", "rw", "quiet", "splash", "rhgb", "nomodeset", NULL};
    size_t length = strcspn(text, " =");

    return is_among(text, length, bare) || (length && text[length] == '=');
}

static const char *next_word(const char *text)
{
    text += strcspn(text, " ");
    return text + strspn(text, " ");
}

/* At least one word, and no prose. */
static bool has_only_parameters(const char *text)
{
    for (const char *word = text; *word; word = next_word(word))
        if (!opens_with_parameter(word))
            return false;
    return *text;
}

static bool is_read_here(const char *word)
{
    static const char *const families[] = {"nvme_core.", "nvme-core.",   "nvme.",
                                           "pcie_aspm",  "pcie_port_pm", "mem_sleep_default"};

    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (starts_with(word, families[i]))
            return true;
    return false;
}

static bool is_whole_value(const char *value)
{
    static const char *const names[] = {
        "off",  "force",  "default", "performance", "powersave", "powersupersave",
        "deep", "s2idle", "shallow", "Y",           "N",         NULL};

    return *value && (!value[strspn(value, "0123456789")] || is_among(value, strlen(value), names));
}

bool command_line_splits_word(const char *before, const char *line)
{
    const char *space = strrchr(before, ' '), *tail = space ? space + 1 : before;
    char word[WORD_SIZE];

    format_text(word, sizeof(word), "%s%.*s", tail, (int)strcspn(line, " "), line);

    const char *equals = strchr(word, '=');
    return *tail && *line != ' ' && is_read_here(word) && equals && is_whole_value(equals + 1);
}

bool command_line_continues(const char *before, const char *line)
{
    return opens_with_parameter(line) || command_line_splits_word(before, line) ||
           has_only_parameters(next_word(line));
}
