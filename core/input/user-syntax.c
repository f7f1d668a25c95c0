#include "input/user-syntax.h"

#include "input/decoration.h"
#include "model/decode.h"

gboolean ss_user_syntax_load(SsJob *job, const char *path, SsArena *arena, GError **error)
{
    g_autofree char *usual = g_build_filename(g_get_user_config_dir(), "stridescope", "syntax.txt", NULL);
    path = path ? path : g_getenv("STRIDESCOPE_SYNTAX");
    if (!path && g_file_test(usual, G_FILE_TEST_EXISTS))
        path = usual;
    if (!path || !*path)
        return TRUE;
    job->syntax_path = ss_arena_adopt(arena, g_utf8_make_valid(path, -1), g_free);
    char *table = ss_input_read_path(path, error);
    if (!table)
        return FALSE;
    SsDecoration removed = ss_remove_decoration(table);
    ss_decoration_clear(&removed);
    job->syntax = ss_arena_adopt(arena, table, g_free);
    return TRUE;
}
