#include "base/sharing.h"

#include <stdlib.h>

static gboolean is_in_name(char letter)
{
    return g_ascii_isalnum(letter) || letter == '_' || letter == '-' || (guchar)letter >= 0x80;
}

static gboolean starts_path(const char *text, const char *at)
{
    return *at == '/' && (at == text || !(is_in_name(at[-1]) || at[-1] == '.' || at[-1] == '~'));
}

/* The length of `folder` if the text at `at` names it or something in it, else 0. */
static gsize match_folder(const char *at, const char *folder)
{
    if (!folder || g_str_equal(folder, "/") || !g_str_has_prefix(at, folder))
        return 0;
    const char *end = at + strlen(folder);
    gboolean name_goes_on = is_in_name(*end) || (*end == '.' && is_in_name(end[1]));
    return name_goes_on ? 0 : end - at;
}

/* Text does not say where a path ends, so only the folder at its start is replaced. */
char *ss_text_for_sharing(const char *text)
{
    if (!strchr(text, '/'))
        return g_strdup(text);
    g_autofree char *current = g_get_current_dir();
    g_autofree char *real_current = realpath(current, NULL);
    g_autofree char *home = g_canonicalize_filename(g_get_home_dir(), NULL);
    g_autofree char *real_home = realpath(home, NULL);
    GString *out = g_string_new(NULL);
    for (const char *at = text; *at;) {
        gsize in_current = 0;
        gsize in_home = 0;
        if (starts_path(text, at)) {
            in_current = MAX(match_folder(at, current), match_folder(at, real_current));
            in_home = MAX(match_folder(at, home), match_folder(at, real_home));
        }
        if (in_current && in_current >= in_home && at[in_current] == '/') {
            at += in_current + 1;
        } else if (in_home) {
            g_string_append_c(out, '~');
            at += in_home;
        } else {
            g_string_append_c(out, *at++);
        }
    }
    return g_string_free(out, FALSE);
}

static char *unescape(const char *spelling)
{
    GString *text = g_string_new(NULL);
    for (const char *at = spelling; *at; at++) {
        if (*at != '\\' || !at[1]) {
            g_string_append_c(text, *at);
        } else if (g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2])) {
            g_string_append_c(text, (char)(16 * g_ascii_xdigit_value(at[1]) + g_ascii_xdigit_value(at[2])));
            at += 2;
        } else {
            g_autofree char *pair = g_strndup(at++, 2);
            g_autofree char *letter = g_strcompress(pair);
            g_string_append(text, letter);
        }
    }
    return g_string_free(text, FALSE);
}

static char *escape(const char *text)
{
    GString *spelling = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (g_ascii_isprint(*at) && *at != '"' && *at != '\\')
            g_string_append_c(spelling, *at);
        else
            g_string_append_printf(spelling, "\\%02X", (guchar)*at);
    }
    return g_string_free(spelling, FALSE);
}

/* The quote that closes the string which opens at `quote`, or NULL if its line ends first. */
static const char *string_end(const char *quote)
{
    for (const char *at = quote + 1; *at && *at != '\n'; at++) {
        if (*at == '"')
            return at;
        at += *at == '\\' && (at[1] == '"' || at[1] == '\\');
    }
    return NULL;
}

/* Only the file of a location has a number after its colon. */
static gboolean ends_file_name(const char *quote)
{
    const char *colon = quote + 1 + strspn(quote + 1, " ");
    return *colon == ':' && g_ascii_isdigit(colon[1 + strspn(colon + 1, " ")]);
}

static char *respell(const char *spelling, SsRenameFunc rename, void *data)
{
    g_autofree char *text = unescape(spelling);
    g_autofree char *renamed = rename(text, data);
    return g_str_equal(renamed, text) ? g_strdup(spelling) : escape(renamed);
}

static char *rename_strings(const char *ir, gboolean only_files, SsRenameFunc rename, void *data)
{
    /* A kernel names one file hundreds of times. */
    g_autoptr(GHashTable) respelt = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    GString *out = g_string_new(NULL);
    for (const char *at = ir; *at; at++) {
        const char *end = *at == '"' ? string_end(at) : NULL;
        g_string_append_c(out, *at);
        if (!end)
            continue;
        g_autofree char *spelling = g_strndup(at + 1, end - at - 1);
        gboolean is_wanted = !only_files || ends_file_name(end);
        if (is_wanted && !g_hash_table_contains(respelt, spelling))
            g_hash_table_insert(respelt, g_strdup(spelling), respell(spelling, rename, data));
        g_string_append(out, is_wanted ? g_hash_table_lookup(respelt, spelling) : spelling);
        g_string_append_c(out, '"');
        at = end;
    }
    return g_string_free(out, FALSE);
}

char *ss_ir_rename_files(const char *ir, SsRenameFunc rename, void *data)
{
    return rename_strings(ir, TRUE, rename, data);
}

void ss_ir_each_location(const char *ir, SsLocationFunc visit, void *data)
{
    for (const char *quote = strchr(ir, '"'); quote; quote = strchr(quote + 1, '"')) {
        const char *end = string_end(quote);
        if (!end)
            continue;
        if (ends_file_name(end)) {
            g_autofree char *spelling = g_strndup(quote + 1, end - quote - 1);
            g_autofree char *file = unescape(spelling);
            visit(file, MIN(g_ascii_strtoull(strchr(end, ':') + 1, NULL, 10), G_MAXUINT), data);
        }
        quote = end;
    }
}

static char *share_string(const char *text, G_GNUC_UNUSED void *data)
{
    return ss_text_for_sharing(text);
}

char *ss_ir_for_sharing(const char *ir)
{
    if (!strchr(ir, '/'))
        return g_strdup(ir);
    g_autofree char *but_for_comments = rename_strings(ir, FALSE, share_string, NULL);
    return ss_text_for_sharing(but_for_comments);
}
