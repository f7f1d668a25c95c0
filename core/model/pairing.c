/* Ops are paired in rounds, from the surest likeness to the least sure. None looks at where an op stands or
 * at how its values are numbered, except to break a tie. */
#include "model/pairing.h"

struct SsPairing {
    const SsSnapshot *older, *newer;
    const SsOp **partners; /* for each op of `older` */
};

typedef enum {
    BY_COMPUTATION = 1 << 0, /* what it computes from what, without types, since layouts change them all */
    BY_SPELLING = 1 << 1,    /* the same, with types and attributes */
    BY_USES = 1 << 2,        /* all that is computed from it */
    BY_SOURCE = 1 << 3,
    BY_VARIABLE = 1 << 4,
} Likeness;

/* An op, with a hash for each likeness that needs one. */
typedef struct {
    const SsOp *op;
    guint64 computation, spelling, uses;
    SS_LIST(const SsOp *) users;
    gboolean is_paired;
} Profile;

typedef struct {
    SsPairing *pairing;
    Profile *older, *newer;
} Matcher;

static guint64 mix(guint64 hash, guint64 more)
{
    return (hash ^ more ^ hash >> 29) * G_GUINT64_CONSTANT(0x100000001b3);
}

static guint position_among(const SsIds *ids, guint id)
{
    guint position = 0;
    while (position < ids->length && ids->items[position] != id)
        position++;
    return position;
}

static Profile *maker_of(Profile *profiles, const SsSnapshot *snapshot, guint value)
{
    const SsOp *maker = ss_snapshot_op(snapshot, ss_snapshot_value(snapshot, value)->op);
    return &profiles[maker - snapshot->ops.items];
}

/* Leaves out the indent and the names of values. */
static guint64 hash_line(const char *line)
{
    guint64 hash = 0;
    for (const char *at = line + strspn(line, " "); *at; at++) {
        hash = mix(hash, (guchar)*at);
        if (*at == '%')
            at += strspn(at + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_$.-");
    }
    return hash;
}

static void add_operand(Profile *user, Profile *maker, const SsValue *value)
{
    guint position =
        position_among(value->is_argument ? &maker->op->arguments : &maker->op->results, value->id);
    user->computation = mix(mix(user->computation, maker->computation + value->is_argument), position);
    user->spelling = mix(mix(user->spelling, maker->spelling + value->is_argument), position);
}

static Profile *make_profiles(SsArena *arena, const SsSnapshot *snapshot)
{
    Profile *profiles = SS_NEW_ARRAY(arena, Profile, snapshot->ops.length);
    g_auto(GStrv) lines = g_strsplit(snapshot->text, "\n", -1);
    SS_EACH (op, snapshot->ops)
        profiles[op - snapshot->ops.items].op = op;
    SS_EACH (op, snapshot->ops) {
        Profile *profile = &profiles[op - snapshot->ops.items];
        gboolean is_one_line = op->first_line && op->first_line == op->last_line;
        profile->computation = mix(g_str_hash(op->place.name), op->detail ? g_str_hash(op->detail) : 0);
        profile->spelling = is_one_line ? hash_line(lines[op->first_line - 1]) : profile->computation;
        SS_EACH (id, op->operands) {
            Profile *maker = maker_of(profiles, snapshot, *id);
            add_operand(profile, maker, ss_snapshot_value(snapshot, *id));
            SS_APPEND(arena, maker->users, op);
        }
    }
    /* A sum, so that the order of the users plays no part. */
    for (guint i = snapshot->ops.length; i-- > 0;) {
        const Profile *user = &profiles[i];
        for (guint position = 0; position < user->op->operands.length; position++)
            maker_of(profiles, snapshot, user->op->operands.items[position])->uses +=
                mix(mix(user->spelling, user->uses), position);
    }
    return profiles;
}

static void pair(Matcher *matcher, Profile *older, Profile *newer)
{
    matcher->pairing->partners[older - matcher->older] = newer->op;
    older->is_paired = newer->is_paired = TRUE;
}

/* NULL if the op is paired, or has nothing to be known by in this round. */
static char *key_of(SsArena *arena, const SsSnapshot *snapshot, const Profile *profile, Likeness likeness)
{
    const SsOp *op = profile->op;
    const SsValue *result = op->results.length ? ss_snapshot_value(snapshot, op->results.items[0]) : NULL;
    const char *variable = likeness & BY_VARIABLE && result && result->label ? result->label : "";
    SsSource source = likeness & BY_SOURCE ? op->place.source : (SsSource){0};
    gboolean has_hash = likeness & (BY_COMPUTATION | BY_SPELLING);
    gboolean lacks_variable = likeness & BY_VARIABLE && !*variable;
    gboolean is_unknown = lacks_variable || (!*variable && !source.line && result);
    if (profile->is_paired || (!has_hash && is_unknown))
        return NULL;
    guint64 hash = likeness & BY_COMPUTATION ? profile->computation : 0;
    hash = mix(hash, likeness & BY_SPELLING ? profile->spelling : 0);
    hash = mix(hash, likeness & BY_USES ? profile->uses : 0);
    return ss_arena_printf(arena, "%s %s %u:%u %" G_GUINT64_FORMAT, op->place.name, variable, source.line,
                           source.column, hash);
}

/* Ops that are equally alike are paired in the order of the text. */
static void pair_alike(Matcher *matcher, Likeness likeness)
{
    const SsPairing *pairing = matcher->pairing;
    g_autoptr(SsArena) arena = ss_arena_new();
    GHashTable *first_alike = ss_arena_table(arena, g_str_hash, g_str_equal);
    Profile **next_alike = SS_NEW_ARRAY(arena, Profile *, pairing->newer->ops.length);
    for (guint i = pairing->newer->ops.length; i-- > 0;) {
        char *key = key_of(arena, pairing->newer, &matcher->newer[i], likeness);
        if (!key)
            continue;
        next_alike[i] = g_hash_table_lookup(first_alike, key);
        g_hash_table_insert(first_alike, key, &matcher->newer[i]);
    }
    for (guint i = 0; i < pairing->older->ops.length; i++) {
        char *key = key_of(arena, pairing->older, &matcher->older[i], likeness);
        Profile *partner = key ? g_hash_table_lookup(first_alike, key) : NULL;
        if (!partner)
            continue;
        pair(matcher, &matcher->older[i], partner);
        g_hash_table_insert(first_alike, key, next_alike[partner - matcher->newer]);
    }
}

static gboolean may_pair(const Profile *older, const Profile *newer)
{
    return !older->is_paired && !newer->is_paired &&
           g_str_equal(older->op->place.name, newer->op->place.name);
}

/* Whether each operand is the partner of the other op's, or neither has one. */
static gboolean operands_agree(const Matcher *matcher, const SsIds *older, const SsIds *newer)
{
    if (older->length != newer->length)
        return FALSE;
    for (guint i = 0; i < older->length; i++) {
        const SsValue *partner = ss_pairing_value(matcher->pairing, older->items[i]);
        const Profile *maker = maker_of(matcher->newer, matcher->pairing->newer, newer->items[i]);
        if (partner ? partner->id != newer->items[i] : maker->is_paired)
            return FALSE;
    }
    return TRUE;
}

/* The one op that takes the same operands, as far as they are paired; or NULL. */
static Profile *find_by_operands(const Matcher *matcher, const Profile *older)
{
    const SsSnapshot *snapshot = matcher->pairing->newer;
    const Profile *least_used = NULL;
    SS_EACH (id, older->op->operands) {
        const SsValue *partner = ss_pairing_value(matcher->pairing, *id);
        const Profile *maker = partner ? maker_of(matcher->newer, snapshot, partner->id) : NULL;
        if (maker && (!least_used || maker->users.length < least_used->users.length))
            least_used = maker;
    }
    Profile *found = NULL;
    for (guint i = 0; least_used && i < least_used->users.length; i++) {
        Profile *user = &matcher->newer[least_used->users.items[i] - snapshot->ops.items];
        if (!may_pair(older, user) || !operands_agree(matcher, &older->op->operands, &user->op->operands))
            continue;
        if (found && found != user)
            return NULL;
        found = user;
    }
    return found;
}

static void pair_operands(Matcher *matcher, const SsIds *older, const SsIds *newer)
{
    for (guint i = 0; older->length == newer->length && i < older->length; i++) {
        Profile *old_maker = maker_of(matcher->older, matcher->pairing->older, older->items[i]);
        Profile *new_maker = maker_of(matcher->newer, matcher->pairing->newer, newer->items[i]);
        if (may_pair(old_maker, new_maker))
            pair(matcher, old_maker, new_maker);
    }
}

/* One changed operand changes the hashes of all that follows from it, so those go by what is paired around
 * them. */
static void pair_neighbours(Matcher *matcher)
{
    guint count = matcher->pairing->older->ops.length;
    for (guint i = 0; i < count; i++) {
        Profile *partner = matcher->older[i].is_paired ? NULL : find_by_operands(matcher, &matcher->older[i]);
        if (partner)
            pair(matcher, &matcher->older[i], partner);
    }
    for (guint i = count; i-- > 0;)
        if (matcher->pairing->partners[i])
            pair_operands(matcher, &matcher->older[i].op->operands, &matcher->pairing->partners[i]->operands);
}

SsPairing *ss_pairing_new(SsArena *arena, const SsSnapshot *older, const SsSnapshot *newer)
{
    SsPairing *pairing = SS_NEW(arena, SsPairing);
    *pairing = (SsPairing){older, newer, SS_NEW_ARRAY(arena, const SsOp *, older->ops.length)};
    g_autoptr(SsArena) scratch = ss_arena_new();
    Matcher matcher = {pairing, make_profiles(scratch, older), make_profiles(scratch, newer)};
    pair_alike(&matcher, BY_SPELLING | BY_USES | BY_SOURCE | BY_VARIABLE);
    pair_alike(&matcher, BY_SPELLING | BY_USES | BY_VARIABLE);
    pair_alike(&matcher, BY_SPELLING | BY_SOURCE | BY_VARIABLE);
    pair_alike(&matcher, BY_SPELLING | BY_VARIABLE);
    pair_alike(&matcher, BY_COMPUTATION | BY_SOURCE | BY_VARIABLE);
    pair_alike(&matcher, BY_COMPUTATION | BY_VARIABLE);
    pair_alike(&matcher, BY_SPELLING | BY_USES);
    pair_alike(&matcher, BY_SOURCE | BY_VARIABLE);
    pair_alike(&matcher, BY_SPELLING);
    pair_alike(&matcher, BY_COMPUTATION);
    /* Before the rest, since an edit of the Python may put another op on the same line. */
    pair_neighbours(&matcher);
    pair_alike(&matcher, BY_SOURCE);
    pair_alike(&matcher, BY_VARIABLE);
    /* Ops without a result, such as stores, have only their name left. */
    pair_alike(&matcher, 0);
    pair_neighbours(&matcher);
    return pairing;
}

const SsOp *ss_pairing_op(const SsPairing *pairing, guint op)
{
    const SsOp *old = ss_snapshot_op(pairing->older, op);
    return old ? pairing->partners[old - pairing->older->ops.items] : NULL;
}

const SsValue *ss_pairing_value(const SsPairing *pairing, guint value)
{
    const SsValue *old = ss_snapshot_value(pairing->older, value);
    const SsOp *partner = old ? ss_pairing_op(pairing, old->op) : NULL;
    if (!partner)
        return NULL;
    const SsOp *maker = ss_snapshot_op(pairing->older, old->op);
    const SsIds *ids = old->is_argument ? &partner->arguments : &partner->results;
    guint position = position_among(old->is_argument ? &maker->arguments : &maker->results, value);
    return position < ids->length ? ss_snapshot_value(pairing->newer, ids->items[position]) : NULL;
}
