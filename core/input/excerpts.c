#include "input/excerpts.h"

#include "base/sharing.h"
#include "input/source.h"

typedef struct {
    SsArena *arena;
    SsStrings files;   /* in the order in which they are first named */
    GHashTable *lines; /* a file -> the set of its lines that are named */
} Locations;

static void note_location(const char *file, guint line, void *data)
{
    Locations *locations = data;
    GHashTable *lines = g_hash_table_lookup(locations->lines, file);
    if (!lines) {
        char *kept = ss_arena_strdup(locations->arena, file);
        lines = ss_arena_table(locations->arena, NULL, NULL);
        g_hash_table_insert(locations->lines, kept, lines);
        SS_APPEND(locations->arena, locations->files, kept);
    }
    g_hash_table_add(lines, GUINT_TO_POINTER(line));
}

SsExcerpts ss_source_excerpts(SsArena *arena, const SsJob *job, const SsReview *review)
{
    Locations locations = {arena, .lines = ss_arena_table(arena, g_str_hash, g_str_equal)};
    ss_ir_each_location(job->text, note_location, &locations);
    SsExcerpts carried = review ? review->python : (SsExcerpts){0};
    SsExcerpts excerpts = {0};
    g_autoptr(GHashTable) carried_files = g_hash_table_new(g_str_hash, g_str_equal);
    SS_EACH (excerpt, carried) {
        if (!g_hash_table_contains(locations.lines, excerpt->file))
            continue;
        SS_APPEND(arena, excerpts, *excerpt);
        g_hash_table_add(carried_files, (char *)excerpt->file);
    }
    SS_EACH (file, locations.files) {
        g_autofree char *text =
            g_hash_table_contains(carried_files, *file) ? NULL : ss_source_read(job->path, *file);
        if (text)
            ss_excerpts_cut(arena, &excerpts, *file, text, g_hash_table_lookup(locations.lines, *file));
    }
    return excerpts;
}

char *ss_source_recall(const char *ir_path, const SsReview *review, const char *source_file)
{
    char *carried = review ? ss_excerpts_text(review->python, source_file) : NULL;
    return carried ? carried : ss_source_read(ir_path, source_file);
}
