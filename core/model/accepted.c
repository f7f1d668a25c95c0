#include "model/accepted.h"

#include <glib/gi18n.h>

#define VERSION_LINE "version 1"
#define HEADER                                                                                               \
    "# Misses that are accepted, for Stridescope. Each line is\n"                                            \
    "# [FILE:]KERNEL DIRECTION NAME CAUSE: REASON\n" VERSION_LINE "\n\n"
#define BLANKS " \t"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

const char *ss_accepted_word(SsArena *arena, const char *text)
{
    if (!text || !*text)
        return "-";
    return ss_arena_adopt(arena, g_uri_escape_string(text, "/<>()[]+,=@$", TRUE), g_free);
}

const char *ss_access_kernel_file(const SsAccess *access)
{
    const SsSources *calls = &access->calls;
    return calls->length ? calls->items[calls->length - 1].file : access->place.source.file;
}

SsAccessName ss_access_name(SsArena *arena, const SsAccess *access)
{
    const char *file = ss_access_kernel_file(access);
    return (SsAccessName){file ? ss_accepted_word(arena, file) : NULL,
                          ss_accepted_word(arena, access->function), ss_direction_names[access->direction],
                          ss_accepted_word(arena, access->name)};
}

gboolean ss_is_generated_file(const char *file)
{
    enum { HASH_LENGTH = 52 };
    const char *slash = strrchr(file, '/');
    return strspn(slash ? slash + 1 : file, G_CSET_a_2_z "234567") == HASH_LENGTH;
}

const char *ss_lasting_file_name(const char *file, const char *folder)
{
    if (ss_is_generated_file(file))
        return NULL;
    const char *slash = strrchr(file, '/');
    const char *name = slash ? slash + 1 : file;
    /* One folder tells most namesakes apart, and is still there once a package is installed. */
    gsize depth = folder ? strlen(folder) : 0;
    if (folder && g_str_has_prefix(file, folder) && file[depth] == '/' && slash && slash > file + depth)
        name = (const char *)memrchr(file, '/', slash - file) + 1;
    return name;
}

const char *ss_acceptance_subject(SsArena *arena, const SsAcceptance *entry)
{
    const SsAccessName *access = &entry->access;
    return ss_arena_printf(arena, "%s%s%s %s %s %s", access->file ? access->file : "",
                           access->file ? ":" : "", access->kernel, access->direction, access->name,
                           entry->cause);
}

/* Cuts the first word off `*rest`. */
static char *take_word(char **rest)
{
    char *word = *rest + strspn(*rest, BLANKS);
    *rest = word + strcspn(word, BLANKS);
    if (**rest)
        *(*rest)++ = '\0';
    return word;
}

/* Returns what is wrong, or NULL. The entry's words are parts of `line`. */
static const char *parse_entry(char *line, SsAcceptance *entry)
{
    char *kernel = take_word(&line);
    entry->access.direction = take_word(&line);
    entry->access.name = take_word(&line);
    char *cause = take_word(&line);
    if (!g_str_has_suffix(cause, ":"))
        return _("expected '[FILE:]KERNEL DIRECTION NAME CAUSE: REASON'");
    cause[strlen(cause) - 1] = '\0';
    entry->cause = cause;
    char *colon = strchr(kernel, ':');
    if (colon)
        *colon = '\0';
    entry->access.file = colon ? kernel : NULL;
    entry->access.kernel = colon ? colon + 1 : kernel;
    entry->reason = g_strstrip(line);
    return *entry->reason ? NULL : _("a miss is accepted only with a reason, after the colon");
}

static void add_entry(SsArena *arena, SsAcceptedFile *file, SsAcceptance *entry)
{
    const char *key = strchr(entry->access.kernel, '*') ? "*" : entry->access.kernel;
    if (!g_hash_table_contains(file->by_kernel, key))
        g_hash_table_insert(file->by_kernel, (char *)key, SS_NEW(arena, SsAcceptances));
    SsAcceptances *namesakes = g_hash_table_lookup(file->by_kernel, key);
    SS_APPEND(arena, *namesakes, entry);
    SS_APPEND(arena, file->entries, entry);
}

static gboolean states_version(const char *line)
{
    return g_str_has_prefix(line, "version ") && !strchr(line, ':');
}

/* Returns what is wrong, or NULL. */
static const char *parse_line(SsArena *arena, SsAcceptedFile *file, char *line, guint number,
                              gboolean *has_version)
{
    if (!*line || *line == '#')
        return NULL;
    if (states_version(line)) {
        *has_version = TRUE;
        return g_str_equal(line, VERSION_LINE)
                   ? NULL
                   : _("this release reads only version 1 of a file of accepted misses");
    }
    if (!*has_version)
        return _("a file of accepted misses starts with the line 'version 1'");
    SsAcceptance *entry = SS_NEW(arena, SsAcceptance);
    entry->path = file->path;
    entry->line = number;
    const char *problem = parse_entry(line, entry);
    if (!problem)
        add_entry(arena, file, entry);
    return problem;
}

/* The LF that ends a line, or a CR without one; else `end`. */
static const char *end_of_line(const char *at, const char *end)
{
    while (at < end && *at != '\n' && (*at != '\r' || (at + 1 < end && at[1] == '\n')))
        at++;
    return at;
}

SsAcceptedFile *ss_accepted_parse(SsArena *arena, const char *path, const char *text, gsize size)
{
    SsAcceptedFile *file = SS_NEW(arena, SsAcceptedFile);
    file->path = ss_arena_strdup(arena, path);
    file->by_kernel = ss_arena_table(arena, g_str_hash, g_str_equal);
    const char *end = text + size;
    const char *line = text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    gboolean has_version = FALSE;
    for (guint number = 1; line < end; number++) {
        gsize length = end_of_line(line, end) - line;
        const char *problem = _("this is not UTF-8 text");
        if (g_utf8_validate_len(line, length, NULL))
            problem = parse_line(arena, file, g_strstrip(ss_arena_strndup(arena, line, length)), number,
                                 &has_version);
        if (problem) {
            file->error = (SsDiagnostic){number, 1, problem};
            file->entries = (SsAcceptances){0};
            g_hash_table_remove_all(file->by_kernel);
            break;
        }
        line += MIN(length + 1, (gsize)(end - line));
    }
    return file;
}

static gboolean fits(const char *pattern, const char *word)
{
    return strchr(pattern, '*') ? g_pattern_match_simple(pattern, word) : g_str_equal(pattern, word);
}

static gboolean fits_end_of_path(const char *pattern, const char *path)
{
    for (const char *end = path; end; end = strchr(end + 1, '/'))
        if (fits(pattern, end + (*end == '/')) || fits(pattern, end))
            return TRUE;
    return FALSE;
}

static gboolean names_kernel(const SsAcceptance *entry, const SsAccessName *access)
{
    const char *file = entry->access.file;
    return fits(entry->access.kernel, access->kernel) &&
           (!file || (access->file && fits_end_of_path(file, access->file)));
}

SsAcceptances ss_accepted_for_kernel(SsArena *arena, const SsAcceptedFile *file, const SsAccessName *access)
{
    SsAcceptances found = {0};
    const char *const keys[] = {access->kernel, "*"};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        const SsAcceptances *candidates = g_hash_table_lookup(file->by_kernel, keys[i]);
        for (guint j = 0; candidates && j < candidates->length; j++) {
            SsAcceptance *entry = candidates->items[j];
            if (!names_kernel(entry, access))
                continue;
            entry->has_kernel = TRUE;
            SS_APPEND(arena, found, entry);
        }
    }
    return found;
}

gboolean ss_acceptance_names(const SsAcceptance *entry, const SsAccessName *access)
{
    return fits(entry->access.name, access->name) && fits(entry->access.direction, access->direction);
}

gboolean ss_acceptance_covers(const SsAcceptance *entry, SsRemarkCode cause)
{
    return fits(entry->cause, ss_code_name(cause));
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Sorted, and without those whose subject is in the file. */
static SsStrings new_lines(SsArena *arena, const SsAcceptedFile *file, SsAcceptances added)
{
    GHashTable *subjects = ss_arena_table(arena, g_str_hash, g_str_equal);
    SS_EACH (entry, file->entries)
        g_hash_table_add(subjects, (char *)ss_acceptance_subject(arena, *entry));
    SsStrings lines = {0};
    SS_EACH (entry, added) {
        const char *subject = ss_acceptance_subject(arena, *entry);
        g_autofree char *reason = g_strstrip(g_strdelimit(g_strdup((*entry)->reason), "\r\n", ' '));
        if (g_hash_table_add(subjects, (char *)subject))
            SS_APPEND(arena, lines, ss_arena_printf(arena, "%s: %s\n", subject, reason));
    }
    if (lines.length)
        qsort((void *)lines.items, lines.length, sizeof(char *), compare_lines);
    return lines;
}

/* Two branches that each add entries then merge without a conflict, unless the entries are neighbours. */
char *ss_accepted_edit(const SsAcceptedFile *file, const char *text, SsAcceptances added,
                       SsAcceptances removed)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsStrings lines = new_lines(arena, file, added);
    GHashTable *unwanted = ss_arena_table(arena, g_str_hash, g_str_equal);
    SS_EACH (entry, removed)
        g_hash_table_add(unwanted, (char *)ss_acceptance_subject(arena, *entry));

    GString *out = g_string_new(NULL);
    g_autoptr(GString) comments = g_string_new(NULL); /* they stay above the line that follows them */
    gboolean has_version = FALSE;
    guint written = 0;
    guint passed = 0;
    const char *end = text + strlen(text);
    for (guint number = 1; *text; number++) {
        char *line = ss_arena_strndup(arena, text, end_of_line(text, end) - text);
        text += strlen(line) + (text + strlen(line) < end);
        const char *content = line + strspn(line, BLANKS BYTE_ORDER_MARK);
        if (*content == '#') {
            g_string_append_printf(comments, "%s\n", line);
            continue;
        }
        has_version |= states_version(content);
        gboolean is_entry = passed < file->entries.length && file->entries.items[passed]->line == number;
        const char *subject = is_entry ? ss_acceptance_subject(arena, file->entries.items[passed++]) : NULL;
        while (subject && written < lines.length && strcmp(lines.items[written], subject) < 0)
            g_string_append(out, lines.items[written++]);
        g_string_append(out, comments->str);
        g_string_truncate(comments, 0);
        if (!subject || !g_hash_table_contains(unwanted, subject))
            g_string_append_printf(out, "%s\n", line);
    }
    g_string_append(out, comments->str);
    g_string_append(out, has_version ? "" : HEADER);
    while (written < lines.length)
        g_string_append(out, lines.items[written++]);
    return g_string_free(out, FALSE);
}
