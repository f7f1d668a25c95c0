#include "model/formula.h"

const SsFormula ss_formula_zero = {SS_FORMULA_NUMBER, 1, .number = 0};
const SsFormula ss_formula_unknown = {SS_FORMULA_UNKNOWN, 1, .number = 0};

const SsFormula *ss_formula_copy(SsArena *arena, const SsFormula *formula)
{
    if (!formula)
        return NULL;
    SsFormula *copy = ss_arena_copy(arena, formula, formula->size * sizeof *formula);
    for (SsFormula *node = copy; node < copy + copy->size; node++)
        if (node->kind == SS_FORMULA_NAME)
            node->name = ss_arena_strdup(arena, node->name);
    return copy;
}

gboolean ss_formula_is_number(const SsFormula *formula, gint64 number)
{
    return formula && formula->kind == SS_FORMULA_NUMBER && formula->number == number;
}

gboolean ss_formula_is_name(const SsFormula *formula, const char *name)
{
    return formula && formula->kind == SS_FORMULA_NAME && g_strcmp0(formula->name, name) == 0;
}

/* How tightly the text around a formula binds. */
typedef enum { IN_LIST, IN_OR, IN_AND, IN_SUM, IN_PRODUCT, IN_DIVISOR, NOWHERE } Context;

static const struct {
    const char *before, *between, *after;
    Context of_operands;
    Context bracketed_from;
} SYNTAX[] = {
    [SS_FORMULA_UNKNOWN] = {"?", "", "", IN_LIST, NOWHERE},
    [SS_FORMULA_NUMBER] = {"", "", "", IN_LIST, NOWHERE},
    [SS_FORMULA_NAME] = {"", "", "", IN_LIST, NOWHERE},
    [SS_FORMULA_INDEX] = {"i", "", "", IN_LIST, NOWHERE},
    [SS_FORMULA_PROGRAM_ID] = {"pid_", "", "", IN_LIST, NOWHERE},
    [SS_FORMULA_PROGRAM_COUNT] = {"programs_", "", "", IN_LIST, NOWHERE},
    [SS_FORMULA_SUM] = {"", " + ", "", IN_SUM, IN_PRODUCT},
    [SS_FORMULA_NEGATION] = {"-", "", "", IN_PRODUCT, NOWHERE},
    [SS_FORMULA_PRODUCT] = {"", "*", "", IN_PRODUCT, IN_DIVISOR},
    [SS_FORMULA_QUOTIENT] = {"", " / ", "", IN_DIVISOR, IN_PRODUCT},
    [SS_FORMULA_REMAINDER] = {"", " % ", "", IN_DIVISOR, IN_PRODUCT},
    [SS_FORMULA_LESS] = {"", " < ", "", IN_SUM, IN_SUM},
    [SS_FORMULA_AT_MOST] = {"", " <= ", "", IN_SUM, IN_SUM},
    [SS_FORMULA_GREATER] = {"", " > ", "", IN_SUM, IN_SUM},
    [SS_FORMULA_AT_LEAST] = {"", " >= ", "", IN_SUM, IN_SUM},
    [SS_FORMULA_EQUAL] = {"", " == ", "", IN_SUM, IN_SUM},
    [SS_FORMULA_UNEQUAL] = {"", " != ", "", IN_SUM, IN_SUM},
    [SS_FORMULA_NOT] = {"!", "", "", IN_PRODUCT, NOWHERE},
    [SS_FORMULA_AND] = {"", " && ", "", IN_AND, IN_OR},
    [SS_FORMULA_OR] = {"", " || ", "", IN_OR, IN_AND},
    [SS_FORMULA_MIN] = {"min(", ", ", ")", IN_LIST, NOWHERE},
    [SS_FORMULA_MAX] = {"max(", ", ", ")", IN_LIST, NOWHERE},
    [SS_FORMULA_SELECT] = {"select(", ", ", ")", IN_LIST, NOWHERE},
    [SS_FORMULA_SIGNED] = {"int", "", ")", IN_LIST, NOWHERE},
    [SS_FORMULA_UNSIGNED] = {"uint", "", ")", IN_LIST, NOWHERE},
    [SS_FORMULA_BYTES] = {"bytes(", "", ")", IN_LIST, NOWHERE},
    [SS_FORMULA_ITERATION] = {"iteration(", "", ")", IN_LIST, NOWHERE},
    [SS_FORMULA_ITERATIONS] = {"iterations(", "", ")", IN_LIST, NOWHERE},
    [SS_FORMULA_FIELD] = {"", ".", "", IN_LIST, NOWHERE},
    [SS_FORMULA_ELEMENT] = {"", "", "", IN_LIST, NOWHERE},
    [SS_FORMULA_INDICES] = {"[", ", ", "]", IN_LIST, NOWHERE},
    [SS_FORMULA_VIEW] = {"", ", ", "", IN_LIST, NOWHERE},
    [SS_FORMULA_SHAPE] = {"shape [", ", ", "]", IN_LIST, NOWHERE},
    [SS_FORMULA_STRIDES] = {"strides [", ", ", "]", IN_LIST, NOWHERE},
    [SS_FORMULA_OFFSETS] = {"offsets [", ", ", "]", IN_LIST, NOWHERE},
};

static void print(GString *out, const SsFormula *formula, Context context)
{
    SsFormulaKind kind = formula->kind;
    gboolean is_negative = kind == SS_FORMULA_NUMBER && formula->number < 0;
    gboolean is_bracketed = context >= (is_negative ? IN_PRODUCT : SYNTAX[kind].bracketed_from);
    if (is_bracketed)
        g_string_append_c(out, '(');
    g_string_append(out, kind == SS_FORMULA_NAME ? formula->name : SYNTAX[kind].before);
    if (kind == SS_FORMULA_NUMBER || kind == SS_FORMULA_INDEX)
        g_string_append_printf(out, "%" G_GINT64_FORMAT, formula->number);
    else if (kind == SS_FORMULA_PROGRAM_ID || kind == SS_FORMULA_PROGRAM_COUNT)
        g_string_append_c(out, (char)('x' + formula->number));
    else if (kind == SS_FORMULA_SIGNED || kind == SS_FORMULA_UNSIGNED)
        g_string_append_printf(out, "%d(", (int)formula->number);
    SS_EACH_OPERAND (operand, formula) {
        gboolean is_first = operand == formula + 1;
        gboolean is_subtracted = !is_first && operand->kind == SS_FORMULA_NEGATION;
        if (!is_first)
            g_string_append(out, is_subtracted ? " - " : SYNTAX[kind].between);
        print(out, is_subtracted ? operand + 1 : operand, SYNTAX[kind].of_operands);
    }
    g_string_append(out, SYNTAX[kind].after);
    if (is_bracketed)
        g_string_append_c(out, ')');
}

char *ss_formula_to_string(const SsFormula *formula)
{
    if (!formula)
        return NULL;
    GString *text = g_string_new(NULL);
    print(text, formula, IN_LIST);
    return g_string_free(text, FALSE);
}

const char *ss_formula_text(SsArena *arena, const SsFormula *formula)
{
    g_autofree char *text = ss_formula_to_string(formula);
    return ss_arena_strdup(arena, text);
}
