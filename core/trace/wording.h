/* What each remark says. A {name} stands for an argument; a sentence that names a missing one is left out. */
#pragma once

typedef struct {
    const char *code;
    const char *message;
    const char *if_unknown;    /* for a hardware condition that is not settled */
    const char *const *hints;  /* ended by NULL; the hint is all that can be worded */
    const char *hint;          /* if none of those can */
    const char *plain_hint;    /* if the hint's arguments are missing */
    const char *inductor_hint; /* for a kernel that TorchInductor generated */
} SsWording;

/* Ended by a NULL code. */
extern const SsWording ss_wordings[];
