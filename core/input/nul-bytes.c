#include "input/nul-bytes.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "input/decoration.h"
#include "model/decode.h"

enum { SAMPLE_BYTES = 64 * 1024, MOST_HOLES = 16, LEAST_TEXT_FOR_A_HOLE = 64 };

/* Judged by its start. A hole is a run of NUL bytes. */
static gboolean is_binary(const GString *bytes)
{
    gsize holes = 0;
    gsize others = 0;
    for (gsize i = 0; i < MIN(bytes->len, SAMPLE_BYTES); i++) {
        holes += !bytes->str[i] && (i == 0 || bytes->str[i - 1]);
        others += bytes->str[i] != '\0';
    }
    char first = *bytes->str;
    gboolean has_magic = first && first != '\033' && g_ascii_iscntrl(first) && !g_ascii_isspace(first);
    return has_magic || holes > MOST_HOLES || others < holes * LEAST_TEXT_FOR_A_HOLE;
}

static gboolean read_rest(GInputStream *stream, GString *bytes, GCancellable *cancellable, GError **error)
{
    while (bytes->len <= SS_MAX_INPUT_BYTES) {
        gsize start = bytes->len;
        g_string_set_size(bytes, start + SAMPLE_BYTES);
        gssize got = g_input_stream_read(stream, bytes->str + start, SAMPLE_BYTES, cancellable, error);
        g_string_truncate(bytes, start + MAX(got, 0));
        if (got <= 0)
            return got == 0;
        /* A pipe may have given just a few bytes so far. */
        if (start < SAMPLE_BYTES && bytes->len >= SAMPLE_BYTES && is_binary(bytes))
            return TRUE;
    }
    g_set_error(error, SS_ERROR, SS_ERROR_INPUT, _("the file is larger than the limit of %d MB"),
                SS_MAX_INPUT_BYTES >> 20);
    return FALSE;
}

GString *ss_read_past_nul_bytes(GInputStream *stream, GCancellable *cancellable, GError **error)
{
    g_autoptr(GString) bytes = ss_input_read_bytes(stream, cancellable, error);
    if (!bytes || ss_input_is_bytecode(bytes->str, bytes->len) || !memchr(bytes->str, '\0', bytes->len))
        return g_steal_pointer(&bytes);
    if (bytes->len >= SAMPLE_BYTES && is_binary(bytes))
        return g_steal_pointer(&bytes);
    if (!read_rest(stream, bytes, cancellable, error))
        return NULL;
    if (is_binary(bytes))
        return g_steal_pointer(&bytes);
    for (char *at = bytes->str; (at += strlen(at)) < bytes->str + bytes->len;)
        *at = *SS_STAND_IN_FOR_NUL;
    return g_steal_pointer(&bytes);
}
