/*
 * A lock, and the old values of what its holder has changed. Each value reaches /run before the
 * change is made, so whoever takes the lock after a crash can put it back.
 */
#pragma once

#include "base/context.h"
#include "os/os.h"
#include "result/value.h"

#define JOURNAL_SUFFIX ".journal"

struct journal {
    struct nvmepower_context *context;
    struct os *os;
    char name[32];
    char owner[128]; /* a drive's model and serial number: names are reused */
    int lock;
    bool stored;
    bool stale; /* left by another owner, and dropped */
    json_t *entries;
};

/* Puts back what one entry describes. */
typedef int journal_undo_fn(void *data, const json_t *entry);

/*
 * Takes the lock and loads whatever a crash left. -EBUSY, with no message, if the lock is still
 * held after `patience_ns`. Call journal_close() whatever the outcome.
 */
int journal_open(struct journal *journal, struct nvmepower_context *context, struct os *os,
                 const char *name, const char *owner, uint64_t patience_ns);
void journal_close(struct journal *journal);

/* Takes a journal's lock beside others who do the same. -EBUSY, with no message, if it is open. */
int journal_share(struct nvmepower_context *context, struct os *os, const char *name, int *lock);

/* `setting` names it for people, and is its key: only the first value is kept. */
bool journal_has(const struct journal *journal, const char *setting);
/* Its entry, or NULL. */
json_t *journal_find(const struct journal *journal, const char *setting);
/* Takes the reference of `details`. */
int journal_record(struct journal *journal, const char *kind, const char *setting, json_t *details);
/* Sets one key of a recorded entry. Takes the reference of `value`. */
int journal_amend(struct journal *journal, const char *setting, const char *key, json_t *value);

/* Undoes every entry, newest first. Those that cannot be undone stay in the journal. */
int journal_undo(struct journal *journal, journal_undo_fn *undo, void *data);

/* Lets the changes stand. */
int journal_forget(struct journal *journal);

/* The names of the journalled settings, as an array. */
json_t *journal_settings(const struct journal *journal);
