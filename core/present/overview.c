#include "present/overview.h"

typedef struct SsCodeTally {
    guint count;
    SsCase worst;
} SsCodeTally;

SsOverview *ss_overview_new(const char *accepted_path)
{
    SsOverview *overview = ss_shared_new(sizeof(SsOverview));
    overview->accepted = ss_accepted_files_new(overview->arena, accepted_path);
    overview->rows = ss_arena_table(overview->arena, g_str_hash, g_str_equal);
    overview->statements = ss_arena_table(overview->arena, g_str_hash, g_str_equal);
    overview->short_files = ss_arena_table(overview->arena, g_str_hash, g_str_equal);
    return overview;
}

static void add_counts(SsCounts *sum, const SsCounts *more)
{
    sum->accesses += more->accesses;
    sum->faults += more->faults;
    sum->findings += more->findings;
    sum->accepted += more->accepted;
    sum->problems += more->problems;
    for (SsLight light = 0; light <= SS_RED; light++)
        sum->lights[light] += more->lights[light];
}

static void count_finding(SsCounts *counts, const SsCase *found)
{
    counts->accesses++;
    if (found->acceptance) {
        counts->accepted++;
        return;
    }
    counts->findings++;
    counts->faults += found->finding->is_fault;
    counts->lights[found->finding->light]++;
}

guint ss_counts_gravity(const SsCounts *counts)
{
    const guint by_gravity[] = {counts->findings, counts->lights[SS_RED], counts->problems, counts->faults};
    guint gravity = G_N_ELEMENTS(by_gravity);
    while (gravity > 0 && !by_gravity[gravity - 1])
        gravity--;
    return gravity;
}

static guint gravity_of(const SsCase *found)
{
    SsCounts counts = {0};
    count_finding(&counts, found);
    return ss_counts_gravity(&counts);
}

/* Whichever of the two came first. */
static gboolean is_worse(const SsCase *a, const SsCase *b)
{
    if (gravity_of(a) != gravity_of(b))
        return gravity_of(a) > gravity_of(b);
    if (a->digest->findings.length != b->digest->findings.length)
        return a->digest->findings.length > b->digest->findings.length;
    return a->digest->name.number < b->digest->name.number;
}

static gboolean outranks(const SsCodeTally *a, const SsCodeTally *b)
{
    if (gravity_of(&a->worst) != gravity_of(&b->worst))
        return gravity_of(&a->worst) > gravity_of(&b->worst);
    /* The table of remarks has what is in the kernel before what is in a compiler. */
    return a->count != b->count ? a->count > b->count : a->worst.cause->code < b->worst.cause->code;
}

static SsCodeTally *tally_of(SsArena *arena, SsOverviewRow *row, const SsCase *found)
{
    SS_EACH (tally, row->tallies)
        if (tally->worst.cause->code == found->cause->code && !tally->worst.acceptance == !found->acceptance)
            return tally;
    SS_APPEND(arena, row->tallies, ((SsCodeTally){0, *found}));
    return &row->tallies.items[row->tallies.length - 1];
}

/* A row has a tally for each code at most, so this takes constant time. */
static void add_case(SsArena *arena, SsOverviewRow *row, const SsCase *found)
{
    SsCodeTally *best = tally_of(arena, row, found);
    best->count++;
    if (is_worse(found, &best->worst))
        best->worst = *found;
    SS_EACH (tally, row->tallies)
        if (outranks(tally, best))
            best = tally;
    row->top = best->worst;
    if (row->kind == SS_ROW_MODULE || row->kind == SS_ROW_ACCESS)
        SS_APPEND(arena, row->cases, *found);
}

/* The row with that key, which is made and added to `siblings` if it is new. It now counts `digest`. */
static SsOverviewRow *row_for(SsOverview *overview, SsOverviewRows *siblings, SsRowKind kind, const char *key,
                              const SsDigest *digest)
{
    SsOverviewRow *row = g_hash_table_lookup(overview->rows, key);
    if (!row) {
        row = SS_NEW(overview->arena, SsOverviewRow);
        *row = (SsOverviewRow){kind, ss_arena_strdup(overview->arena, key), .kernels = kind != SS_ROW_CAUSE};
        g_hash_table_insert(overview->rows, (char *)row->key, row);
        SS_APPEND(overview->arena, *siblings, row);
    }
    row->modules += row->last_module != digest;
    row->last_module = digest;
    if (!row->top.digest || (!row->top.cause && digest->name.number < row->top.digest->name.number))
        row->top.digest = digest;
    return row;
}

gboolean ss_cause_is_generated(const SsCause *cause)
{
    return cause->source.file && ss_is_generated_file(cause->source.file);
}

static char *key_of_cause(const SsOverviewRow *kernel, const SsCase *found)
{
    const SsCause *cause = found->cause;
    const char *state = found->acceptance ? "accepted" : "cause";
    /* Nobody edits generated code: one option of the generator mends all its lines. */
    if (ss_cause_is_generated(cause))
        return g_strjoin("\n", state, ss_code_name(cause->code), NULL);
    /* Without locations, all that is known to be shared is the kernel. */
    const char *file = cause->source.file ? cause->source.file : kernel->key;
    return g_strdup_printf("%s\n%s\n%s\n%010u", state, ss_code_name(cause->code), file, cause->source.line);
}

static void add_to_causes(SsOverview *overview, const SsOverviewRow *kernel, const SsCase *found)
{
    g_autofree char *key = key_of_cause(kernel, found);
    SsOverviewRow *group = row_for(overview, &overview->causes, SS_ROW_CAUSE, key, found->digest);

    g_autofree char *pair = g_strjoin("\n", key, kernel->key, NULL);
    if (!g_hash_table_contains(overview->rows, pair)) {
        g_hash_table_insert(overview->rows, ss_arena_strdup(overview->arena, pair), group);
        group->kernels++;
    }
    const SsAccessName *name = &found->finding->name;
    g_autofree char *own_key = g_strjoin("\n", pair, name->kernel, name->direction, name->name, NULL);
    SsOverviewRow *rows[] = {group,
                             row_for(overview, &group->children, SS_ROW_ACCESS, own_key, found->digest)};
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        count_finding(&rows[i]->counts, found);
        add_case(overview->arena, rows[i], found);
    }
}

/* While an accepted cause stands, the access is slow whatever else is mended. So one is enough. */
static SsCase look_for_entry(const SsDigest *digest, const SsMiss *finding, const SsAcceptances *entries)
{
    SsCase accepted = {digest, finding, NULL, NULL};
    for (guint i = 0; entries && i < entries->length; i++) {
        SsAcceptance *entry = entries->items[i];
        if (!ss_acceptance_names(entry, &finding->name))
            continue;
        entry->has_fault |= finding->is_fault;
        SS_EACH (cause, finding->causes) {
            if (finding->is_fault || !ss_acceptance_covers(entry, (*cause)->code))
                continue;
            entry->has_miss = TRUE;
            if (!accepted.acceptance)
                accepted = (SsCase){digest, finding, *cause, entry};
        }
    }
    return accepted;
}

/* A function's name -> SsAcceptances. */
static GHashTable *entries_by_function(SsOverview *overview, const SsDigest *digest, SsArena *arena)
{
    GHashTable *table = ss_arena_table(arena, g_str_hash, g_str_equal);
    SS_EACH (function, digest->functions) {
        SsAcceptances entries =
            ss_accepted_files_for_kernel(overview->accepted, arena, digest->python, function);
        g_hash_table_insert(table, (char *)function->kernel, ss_arena_copy(arena, &entries, sizeof entries));
    }
    return table;
}

const SsOverviewRow *ss_overview_add(SsOverview *overview, SsDigest *digest)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    ss_arena_adopt(overview->arena, ss_digest_ref(digest), (GDestroyNotify)ss_digest_unref);
    const char *key =
        ss_arena_printf(arena, "kernel\n%s\n%s", digest->name.kernel, digest->file ? digest->file : "");
    SsOverviewRow *kernel = row_for(overview, &overview->kernels, SS_ROW_KERNEL, key, digest);
    SsOverviewRow *module = row_for(overview, &kernel->children, SS_ROW_MODULE,
                                    ss_arena_printf(arena, "module\n%010u", digest->name.number), digest);
    module->counts = digest->others;

    GHashTable *entries = entries_by_function(overview, digest, arena);
    SS_EACH (finding, digest->findings) {
        SsCase accepted = look_for_entry(digest, finding, g_hash_table_lookup(entries, finding->name.kernel));
        count_finding(&module->counts, &accepted);
        SS_EACH (cause, finding->causes) {
            if (accepted.acceptance && accepted.cause != *cause)
                continue;
            SsCase found = {digest, finding, *cause, accepted.acceptance};
            add_case(overview->arena, module, &found);
            add_case(overview->arena, kernel, &found);
            add_to_causes(overview, kernel, &found);
        }
    }
    add_counts(&kernel->counts, &module->counts);
    add_counts(&overview->totals, &module->counts);
    overview->modules++;
    return module;
}

static int most_first(guint a, guint b)
{
    return (a < b) - (a > b);
}

int ss_row_compare(const SsOverviewRow *a, const SsOverviewRow *b)
{
    const SsCounts *x = &a->counts;
    const SsCounts *y = &b->counts;
    const int orders[] = {
        a->kind == SS_ROW_CAUSE ? most_first(x->findings > 0, y->findings > 0) : 0,
        most_first(a->kernels, b->kernels),
        most_first(x->faults, y->faults),
        most_first(x->problems, y->problems),
        most_first(x->lights[SS_RED], y->lights[SS_RED]),
        most_first(x->findings, y->findings),
        most_first(x->accepted, y->accepted),
    };
    for (gsize i = 0; i < G_N_ELEMENTS(orders); i++)
        if (orders[i])
            return orders[i];
    return strcmp(a->key, b->key);
}

static int compare_rows(const void *a, const void *b)
{
    return ss_row_compare(*(const SsOverviewRow *const *)a, *(const SsOverviewRow *const *)b);
}

static void sort_rows(SsOverviewRows rows)
{
    if (rows.length)
        qsort((void *)rows.items, rows.length, sizeof(SsOverviewRow *), compare_rows);
    SS_EACH (row, rows)
        sort_rows((*row)->children);
}

void ss_overview_sort(SsOverview *overview)
{
    sort_rows(overview->kernels);
    sort_rows(overview->causes);
}

static gboolean has_words(const SsCase *found, const char *const *words)
{
    const SsCause *cause = found->cause;
    const char *file = cause && cause->source.file ? ss_path_end(cause->source.file, 3) : "";
    for (; *words; words++)
        if (!strstr(found->digest->words, *words) && !strcasestr(file, *words) &&
            !(cause && strstr(ss_code_name(cause->code), *words)))
            return FALSE;
    return TRUE;
}

gboolean ss_row_has_words(const SsOverviewRow *row, const char *const *words)
{
    SS_EACH (found, row->cases)
        if (has_words(found, words))
            return TRUE;
    return has_words(&row->top, words);
}

SsAcceptances ss_overview_plan_entries(SsOverview *overview, SsArena *arena, SsCases cases)
{
    SsAcceptances entries = {0};
    GHashTable *planned = ss_arena_table(arena, g_str_hash, g_str_equal);
    GHashTable *homes = ss_arena_table(arena, NULL, NULL);
    SS_EACH (found, cases) {
        if (found->finding->is_fault)
            continue;
        const SsDigest *digest = found->digest;
        if (!g_hash_table_contains(homes, digest))
            g_hash_table_insert(homes, (void *)digest,
                                (char *)ss_accepted_files_home(overview->accepted, digest->python));
        SsAcceptance entry = {found->finding->name, ss_code_name(found->cause->code),
                              .path = g_hash_table_lookup(homes, digest)};
        g_autofree char *folder = g_path_get_dirname(entry.path);
        if (entry.access.file)
            entry.access.file = ss_lasting_file_name(entry.access.file, ss_accepted_word(arena, folder));
        const char *subject = ss_acceptance_subject(arena, &entry);
        if (g_hash_table_add(planned, ss_arena_printf(arena, "%s\n%s", entry.path, subject)))
            SS_APPEND(arena, entries, ss_arena_copy(arena, &entry, sizeof entry));
    }
    return entries;
}
