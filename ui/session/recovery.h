/* A private copy of notes that are not saved, which outlasts a crash. Each has a folder under the user's
 * state folder, and its owner holds a lock on that. Unlike a process id, a lock means the same in every
 * sandbox. */
#pragma once

#include <gio/gio.h>

typedef struct {
    char *folder;
    int lock;
    /* Once claimed: */
    char *input;  /* the URI that was opened; NULL for pasted text */
    char *module; /* the key of the module in it */
    char *review; /* as JSON */
} SsRecovery;

SsRecovery *ss_recovery_new(GError **error);
/* `input` may be NULL. */
gboolean ss_recovery_write(const SsRecovery *self, GFile *input, const char *module, const char *review,
                           GError **error);

/* The folders of all copies, the newest first. */
GStrv ss_recovery_list(void);
/* NULL if a running window owns it, or it is gone. */
SsRecovery *ss_recovery_claim(const char *folder);

void ss_recovery_delete(const SsRecovery *self);
/* Gives up the copy, which stays unless it was deleted. */
void ss_recovery_free(SsRecovery *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsRecovery, ss_recovery_free)
