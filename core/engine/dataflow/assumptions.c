/* --assume: a comparison of sums and products of a kernel's scalars, such as `pitch%16=0` or `lda>=K`. */
#include "engine/dataflow/analysis-private.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"
#include "engine/dataflow/names.h"

enum { MAX_ASSUMPTION_LENGTH = 1000 };

typedef struct {
    SsAnalysis *analysis;
    const SsNames *names;
    const char *at;
    SsIrValues named;
    guint operands;
    const char *unknown_name;
    const char *ambiguous_name;
    gboolean is_malformed;
    gboolean ignores_facts;
} Parser;

static const SsExpr *parse_sum(Parser *parser);

static gboolean take(Parser *parser, const char *text)
{
    parser->at += strspn(parser->at, " \t");
    gboolean is_there = g_str_has_prefix(parser->at, text);
    parser->at += is_there ? strlen(text) : 0;
    return is_there;
}

static const SsExpr *program_symbol(SsPool *pool, const char *name)
{
    gboolean is_id = g_str_has_prefix(name, "pid_");
    const char *axis = is_id || g_str_has_prefix(name, "programs_") ? strchr(name, '_') + 1 : "";
    return axis[0] >= 'x' && axis[0] <= 'z' && !axis[1] ? ss_program_symbol(pool, is_id, axis[0] - 'x')
                                                        : NULL;
}

static const SsExpr *meaning_of(const Parser *parser, SsIrValue *value)
{
    if (!parser->ignores_facts)
        return ss_fact(parser->analysis, value);
    /* The axis keeps it apart from the value's usual symbol, which the assumption has tightened. */
    SsSymbol bare = {.kind = SS_SYMBOL_VALUE,
                     .axis = 1,
                     .value = value,
                     .is_boolean = ss_type_is_boolean(value->type),
                     .range = ss_range_of_bits(value->type->bits),
                     .divisor = 1};
    return ss_symbol_fact(parser->analysis->pool, ss_symbol(parser->analysis->pool, bare));
}

/* Lost until the facts stand, and if the name means nothing. */
static const SsExpr *resolve(Parser *parser, const char *name)
{
    SsIrValues values = ss_names_look_up(parser->names, name);
    const SsExpr *fact = NULL;
    if (values.length == 1) {
        fact = meaning_of(parser, values.items[0]);
        SS_APPEND(parser->analysis->arena, parser->named, values.items[0]);
    } else if (values.length > 1) {
        parser->ambiguous_name = name;
    } else if (!(fact = program_symbol(parser->analysis->pool, name))) {
        parser->unknown_name = name;
    }
    return fact ? fact : ss_lost(parser->analysis->pool);
}

/* operand := number | name | - operand | ( sum ) */
static const SsExpr *parse_operand(Parser *parser)
{
    SsPool *pool = parser->analysis->pool;
    if (take(parser, "-"))
        return ss_times(parse_operand(parser), -1);
    if (take(parser, "(")) {
        const SsExpr *inner = parse_sum(parser);
        parser->is_malformed |= !take(parser, ")");
        return inner;
    }
    const char *start = parser->at;
    parser->at += *parser->at == '%';
    while (g_ascii_isalnum(*parser->at) || *parser->at == '_' || *parser->at == '#' ||
           (guchar)*parser->at >= 0x80)
        parser->at++;
    const char *word = ss_arena_strndup(parser->analysis->arena, start, parser->at - start);
    parser->operands++;
    if (*word && !g_ascii_isdigit(*word))
        return resolve(parser, word);
    gint64 number = 0;
    parser->is_malformed |= !g_ascii_string_to_signed(word, 10, 0, G_MAXINT64, &number, NULL);
    return ss_constant(pool, number);
}

/* product := operand ((* | / | %) operand)* */
static const SsExpr *parse_product(Parser *parser)
{
    const SsExpr *product = parse_operand(parser);
    for (;;) {
        gboolean multiplies = take(parser, "*");
        gboolean divides = !multiplies && (take(parser, "//") || take(parser, "/"));
        if (!multiplies && !divides && !take(parser, "%"))
            return product;
        const SsExpr *right = parse_operand(parser);
        parser->is_malformed |= !multiplies && ss_equals(right, 0);
        if (multiplies)
            product = ss_mul(product, right);
        else
            product = divides ? ss_div(product, right) : ss_rem(product, right);
    }
}

/* sum := product ((+ | -) product)* */
static const SsExpr *parse_sum(Parser *parser)
{
    const SsExpr *sum = parse_product(parser);
    for (;;) {
        gboolean adds = take(parser, "+");
        if (!adds && !take(parser, "-"))
            return sum;
        sum = ss_add(sum, ss_times(parse_product(parser), adds ? 1 : -1));
    }
}

typedef struct {
    const SsExpr *condition;
    SsIrValue *fixed; /* for `name = number` */
    const SsExpr *number;
} Reading;

static gboolean can_hold(const SsType *type, const SsExpr *number)
{
    return type->kind == SS_TYPE_INTEGER && ss_is_constant(number) &&
           ss_range_contains(ss_range_of_bits(type->bits), ss_range(number));
}

/* assumption := sum (= | == | != | <= | >= | < | >) sum */
static Reading parse_assumption(Parser *parser)
{
    enum { EQUAL, SAME, DIFFERENT, AT_MOST, AT_LEAST, LESS, GREATER, NONE };
    static const char *const RELATIONS[] = {"==", "=", "!=", "<=", ">=", "<", ">"};
    gboolean starts_with_name = take(parser, "") && *parser->at != '(' && *parser->at != '-';
    const SsExpr *left = parse_sum(parser);
    SsIrValue *named =
        starts_with_name && parser->operands == 1 && parser->named.length ? parser->named.items[0] : NULL;
    int relation = EQUAL;
    while (relation < NONE && !take(parser, RELATIONS[relation]))
        relation++;
    const SsExpr *right = parse_sum(parser);
    parser->is_malformed |= relation == NONE || !take(parser, "") || *parser->at;
    if (relation <= SAME)
        return (Reading){ss_equal(left, right), named && can_hold(named->type, right) ? named : NULL, right};
    if (relation == DIFFERENT)
        return (Reading){.condition = ss_not(ss_equal(left, right))};
    if (relation == AT_MOST || relation == LESS)
        return (Reading){.condition =
                             relation == LESS ? ss_less(left, right) : ss_less_or_equal(left, right)};
    return (Reading){.condition = relation == GREATER ? ss_less(right, left) : ss_less_or_equal(right, left)};
}

gboolean ss_assumption_prepare(SsAnalysis *analysis, SsIrOps functions, const char *text, GError **error)
{
    const char *unknown_name = text;
    SS_EACH (function, functions) {
        Parser parser = {.analysis = analysis, .names = ss_names_of(analysis, *function), .at = text};
        parser.is_malformed = strlen(text) > MAX_ASSUMPTION_LENGTH;
        Reading reading = parser.is_malformed ? (Reading){0} : parse_assumption(&parser);
        if (parser.is_malformed) {
            g_set_error(error, SS_ERROR, SS_ERROR_USAGE,
                        _("cannot read the assumption '%s'; write it like a_sk=1, pitch%%16=0 or lda>=K"),
                        text);
            return FALSE;
        }
        if (parser.ambiguous_name) {
            g_autoptr(GString) choices = g_string_new(NULL);
            SsIrValues values = ss_names_look_up(parser.names, parser.ambiguous_name);
            SS_EACH (value, values)
                g_string_append_printf(choices, "%s%s", choices->len ? ", " : "",
                                       ss_value_name(analysis->arena, *value));
            g_set_error(error, SS_ERROR, SS_ERROR_USAGE,
                        _("in the assumption '%s', '%s' is ambiguous; it may be %s"), text,
                        parser.ambiguous_name, choices->str);
            return FALSE;
        }
        if (!parser.unknown_name && reading.fixed)
            g_hash_table_insert(analysis->fixed_values, reading.fixed, (void *)reading.number);
        unknown_name = unknown_name ? parser.unknown_name : NULL;
    }
    if (unknown_name)
        g_set_error(error, SS_ERROR, SS_ERROR_USAGE,
                    _("in the assumption '%s', '%s' is not a scalar of the kernel"), text, unknown_name);
    return !unknown_name;
}

gboolean ss_assumptions_state(SsAnalysis *analysis, SsIrOps functions, SsStrings texts, GError **error)
{
    SS_EACH (function, functions) {
        const SsExpr *all = ss_constant(analysis->pool, TRUE);
        SsAssumptions *stated = SS_NEW(analysis->arena, SsAssumptions);
        g_hash_table_insert(analysis->assumed, *function, stated);
        SS_EACH (text, texts) {
            Parser parser = {.analysis = analysis, .names = ss_names_of(analysis, *function), .at = *text};
            Reading reading = parse_assumption(&parser);
            if (parser.unknown_name)
                continue;
            SS_APPEND(
                analysis->arena, *stated,
                ((SsAssumption){ss_arena_strdup(analysis->arena, *text), reading.condition, parser.named}));
            all = reading.condition->is_lost ? all : ss_and(all, reading.condition);
            if (ss_equals(all, FALSE)) {
                g_set_error(error, SS_ERROR, SS_ERROR_USAGE,
                            _("the assumption '%s' contradicts the kernel or another assumption"), *text);
                return FALSE;
            }
        }
    }
    return TRUE;
}

const SsExpr *ss_assumption_over_values(SsAnalysis *analysis, const SsIrOp *function, const char *text)
{
    Parser parser = {
        .analysis = analysis, .names = ss_names_of(analysis, function), .at = text, .ignores_facts = TRUE};
    const SsExpr *condition = parse_assumption(&parser).condition;
    return parser.unknown_name || condition->is_lost ? NULL : condition;
}

gboolean ss_assumption_is_about_arguments(const SsAnalysis *analysis, const char *text)
{
    GHashTableIter functions;
    g_hash_table_iter_init(&functions, analysis->assumed);
    for (void *stated = NULL; g_hash_table_iter_next(&functions, NULL, &stated);)
        SS_EACH (assumption, *(SsAssumptions *)stated)
            SS_EACH (value, assumption->named)
                if (!ss_is_function_argument(*value) && g_str_equal(assumption->text, text))
                    return FALSE;
    return TRUE;
}
