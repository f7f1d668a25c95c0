/* Why the recompiler could not write an edit. */
#pragma once

/* Translated. `code` is that of a Refusal in python/stridescope/edits. */
const char *ss_refusal_text(const char *code);
