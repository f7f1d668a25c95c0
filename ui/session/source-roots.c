#include "ui/session/source-roots.h"

#include "ui/widgets/settings.h"

enum { MOST_LESSONS = 32 };

void ss_source_roots_learn(GFile *folder, const char *source_file, GFile *found)
{
    g_autoptr(GFile) named = g_file_resolve_relative_path(folder, source_file);
    g_autofree char *named_uri = g_file_get_uri(named);
    g_autofree char *found_uri = g_file_get_uri(found);
    g_autoptr(GVariant) old = g_settings_get_value(ss_settings(), "located-sources");
    GVariantBuilder lessons = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ss)"));
    g_variant_builder_add(&lessons, "(ss)", named_uri, found_uri);
    for (gsize i = 0; i < MIN(g_variant_n_children(old), MOST_LESSONS - 1); i++) {
        g_autoptr(GVariant) lesson = g_variant_get_child_value(old, i);
        g_variant_builder_add_value(&lessons, lesson);
    }
    g_settings_set_value(ss_settings(), "located-sources", g_variant_builder_end(&lessons));
}

static gboolean have_same_name(GFile *first, GFile *second)
{
    g_autofree char *one = g_file_get_basename(first);
    g_autofree char *other = g_file_get_basename(second);
    return g_strcmp0(one, other) == 0;
}

/* Where `wanted` is, if the folder `named` has moved to `found`. Their parents have moved too, as far up as
 * the names agree. NULL if `wanted` is outside all of those. */
static GFile *follow_move(GFile *named, GFile *found, GFile *wanted)
{
    if (!named || !found)
        return NULL;
    g_autofree char *within = g_file_get_relative_path(named, wanted);
    if (within)
        return g_file_resolve_relative_path(found, within);
    g_autoptr(GFile) named_parent = g_file_get_parent(named);
    g_autoptr(GFile) found_parent = g_file_get_parent(found);
    return have_same_name(named, found) ? follow_move(named_parent, found_parent, wanted) : NULL;
}

void ss_source_roots_add_candidates(GPtrArray *candidates, GFile *folder, const char *source_file)
{
    g_autoptr(GFile) wanted = g_file_resolve_relative_path(folder, source_file);
    g_autoptr(GVariantIter) lessons = NULL;
    g_settings_get(ss_settings(), "located-sources", "a(ss)", &lessons);
    int chosen = 0;
    for (const char *named_uri, *found_uri; g_variant_iter_next(lessons, "(&s&s)", &named_uri, &found_uri);) {
        g_autoptr(GFile) named = g_file_new_for_uri(named_uri);
        g_autoptr(GFile) found = g_file_new_for_uri(found_uri);
        g_autoptr(GFile) named_folder = g_file_get_parent(named);
        g_autoptr(GFile) found_folder = g_file_get_parent(found);
        GFile *moved = follow_move(named_folder, found_folder, wanted);
        if (g_file_equal(named, wanted))
            g_ptr_array_insert(candidates, chosen++, g_object_ref(found));
        if (moved)
            g_ptr_array_add(candidates, moved);
    }
}
