/* Ops of unknown syntax are read by guessing. MLIR's complaint about a wrong guess tells how to mend it. */
#include "engine/ir/reader-private.h"

/* A guessed type, and where the other ops of the same kind keep theirs. */
typedef struct {
    SsOpText *text;
    const SsToken *name;
    int region; /* of an argument, or -1 for a result */
    guint index;
} Guess;

static SsOpText *next_text(GHashTableIter *iterator)
{
    SsOpText *text = NULL;
    return g_hash_table_iter_next(iterator, NULL, (void **)&text) ? text : NULL;
}

/* NULL if `text` has no such value. */
static const SsType **guessed_type(SsOpText *text, const Guess *guess)
{
    if (guess->region < 0)
        return guess->index < text->custom.result_types.length
                   ? &text->custom.result_types.items[guess->index]
                   : NULL;
    if ((guint)guess->region >= text->statement->regions.length)
        return NULL;
    SsUses arguments = text->custom.region_arguments[guess->region];
    return guess->index < arguments.length ? &arguments.items[guess->index].written_type : NULL;
}

/* Keeps the last definition before `use` of the value that it names. */
static void consider(Guess *best, Guess candidate, const SsToken *use)
{
    const char *hash = memchr(use->text, '#', use->length);
    gsize length = hash ? (gsize)(hash - use->text) : use->length;
    if (candidate.name >= use || (best->name && candidate.name < best->name) ||
        candidate.name->length != length || strncmp(candidate.name->text, use->text, length) != 0)
        return;
    candidate.index += hash ? MIN(g_ascii_strtoull(hash + 1, NULL, 10), G_MAXUINT16) : 0;
    *best = candidate;
}

static Guess find_guess(const SsReading *reading, const SsToken *use)
{
    Guess best = {0};
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, reading->op_texts);
    for (SsOpText *text = NULL; (text = next_text(&iterator));) {
        guint index = 0;
        SS_EACH (group, text->statement->results) {
            consider(&best, (Guess){text, group->name, -1, index}, use);
            index += group->count;
        }
        for (guint i = 0; text->read_by == SS_READ_AS_OPAQUE && i < text->statement->regions.length; i++) {
            SsUses arguments = text->custom.region_arguments[i];
            SS_EACH (argument, arguments)
                consider(&best, (Guess){text, argument->name, (int)i, argument - arguments.items}, use);
        }
    }
    return best;
}

/* An upstream op states the types of its operands. All later ops that were guessed alike change too. */
static gboolean correct_type(SsReading *reading, const SsToken *use, const char *complaint)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("expects different type than prior uses: '(.*)' vs '", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, complaint, 0, &match))
        return FALSE;
    g_autofree char *wanted = g_match_info_fetch(match, 1);
    const SsType *type = ss_type_parse(reading->reader.module->types, wanted);
    Guess guess = find_guess(reading, use);
    const SsType **slot =
        guess.text && guess.text->read_by == SS_READ_AS_OPAQUE ? guessed_type(guess.text, &guess) : NULL;
    if (!type || !slot || !g_hash_table_add(reading->corrected, (void *)slot))
        return FALSE;
    const SsType *wrong = *slot;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, reading->op_texts);
    for (SsOpText *text = NULL; (text = next_text(&iterator));) {
        gboolean is_alike = text->kind == guess.text->kind && text->read_by == SS_READ_AS_OPAQUE &&
                            text->statement->name >= guess.text->statement->name;
        slot = is_alike ? guessed_type(text, &guess) : NULL;
        if (slot && *slot == wrong)
            *slot = type;
    }
    return TRUE;
}

typedef gboolean (*Filter)(const SsOpText *text);

static SsOpText *innermost_around(const SsReading *reading, const SsToken *token, Filter filter)
{
    SsOpText *found = NULL;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, reading->op_texts);
    for (SsOpText *text = NULL; (text = next_text(&iterator));)
        if (text->statement->name <= token && token < text->statement->body.end && filter(text) &&
            (!found || text->statement->name > found->statement->name))
            found = text;
    return found;
}

static gboolean is_foreign_with_regions(const SsOpText *text)
{
    return !text->kind->is_upstream && text->statement->regions.length;
}

/* A name can be defined again only in a region that sees nothing outside it. */
static gboolean isolate_region(SsReading *reading, const SsToken *definition, const char *complaint)
{
    SsOpText *text = g_str_has_prefix(complaint, "redefinition of SSA value")
                         ? innermost_around(reading, definition, is_foreign_with_regions)
                         : NULL;
    if (text)
        SS_EACH (region, text->statement->regions)
            if (definition < ss_token_skip(region->brace))
                return g_hash_table_add(reading->isolated, (void *)region->brace);
    return FALSE;
}

static gboolean is_any(G_GNUC_UNUSED const SsOpText *text)
{
    return TRUE;
}

static gboolean has_triton_ops(const SsReading *reading)
{
    return g_hash_table_contains(reading->kinds, "tt.func");
}

static gboolean is_of_kind(G_GNUC_UNUSED void *token, void *text, void *kind)
{
    return ((SsOpText *)text)->kind == kind;
}

/* A parser that has run past the end of its op complains at the next one, but names its own. */
static SsOpSpelling *kind_complained_of(const SsReading *reading, const SsToken *at, const char *complaint)
{
    g_auto(GStrv) parts = g_strsplit(complaint, "'", 3);
    SsOpSpelling *named =
        g_str_has_prefix(complaint, "custom op '") ? g_hash_table_lookup(reading->kinds, parts[1]) : NULL;
    const SsOpText *text = named ? NULL : innermost_around(reading, at, is_any);
    return text && text->statement->regions.length == 0 ? (SsOpSpelling *)text->kind : named;
}

/* Each Triton is built on its own MLIR, where an op may have another syntax than in ours. In the dialects
 * that the analysis reads, a mismatch stays an error. */
static gboolean disown_op(SsReading *reading, const SsToken *at, const char *complaint)
{
    static const char *const ANALYSED[] = {"arith", "builtin", "cf", "func", "math", "scf", NULL};
    SsOpSpelling *kind = kind_complained_of(reading, at, complaint);
    if (!kind || !kind->is_upstream || !has_triton_ops(reading))
        return FALSE;
    g_autofree char *dialect = g_strndup(kind->held_as, strcspn(kind->held_as, "."));
    if (g_strv_contains(ANALYSED, dialect))
        return FALSE;
    kind->is_upstream = FALSE;
    kind->held_as = ss_arena_printf(reading->reader.module->arena, "opaque.%s", kind->spelling);
    g_hash_table_foreach_remove(reading->op_texts, is_of_kind, kind);
    return TRUE;
}

gboolean ss_reading_repair(SsReading *reading, const SsToken *at, const char *complaint)
{
    if (strstr(complaint, "SSA value") || strstr(complaint, "prior uses"))
        return correct_type(reading, at, complaint) || isolate_region(reading, at, complaint);
    return disown_op(reading, at, complaint);
}
