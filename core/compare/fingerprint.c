#include "compare/fingerprint.h"

typedef struct {
    SsNameFunc look_up;
    void *data;
} Names;

static SsFingerprint scramble(SsFingerprint x)
{
    for (int round = 0; round < 3; round++)
        x = ((x ^ x >> 31) + 1) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    return x ^ x >> 32;
}

SsFingerprint ss_fingerprint_mix(SsFingerprint first, SsFingerprint second)
{
    return scramble(scramble(first) + second);
}

SsFingerprint ss_fingerprint_text(const char *text)
{
    SsFingerprint print = scramble(text != NULL);
    for (; text && *text; text++)
        print = scramble(print + (guchar)*text);
    return print;
}

static SsFingerprint evaluate(const Names *names, const SsFormula *formula);

/* Taken as a statement about the difference of its sides, so that x < y equals y >= x + 1. */
static SsFingerprint evaluate_comparison(const Names *names, const SsFormula *formula)
{
    const SsFormula *left = formula + 1;
    SsFingerprint difference = evaluate(names, left);
    difference -= evaluate(names, left + left->size);
    SsFormulaKind kind = formula->kind;
    if (kind == SS_FORMULA_EQUAL || kind == SS_FORMULA_UNEQUAL)
        return ss_fingerprint_mix(kind, MIN(difference, -difference));
    if (kind == SS_FORMULA_LESS || kind == SS_FORMULA_AT_MOST)
        difference = -difference;
    if (kind == SS_FORMULA_LESS || kind == SS_FORMULA_GREATER)
        difference--;
    return ss_fingerprint_mix(SS_FORMULA_AT_LEAST, difference);
}

/* Of a field or an element. */
static SsFingerprint evaluate_part(const Names *names, const SsFormula *formula)
{
    const SsFormula *whole = formula + 1;
    const SsFormula *part = whole + whole->size;
    SsFingerprint print = whole->kind == SS_FORMULA_NAME
                              ? names->look_up(names->data, whole->name, SS_NAME_PART)
                              : evaluate(names, whole);
    if (formula->kind == SS_FORMULA_FIELD)
        return ss_fingerprint_mix(ss_fingerprint_text(part->name), print);
    return ss_fingerprint_mix(print, evaluate(names, part));
}

/* A view equals only one that is spelled alike. */
static SsFingerprint evaluate_view(const SsFormula *view)
{
    SsFingerprint print = 0;
    for (const SsFormula *node = view; node < view + view->size; node++) {
        print = ss_fingerprint_mix(ss_fingerprint_mix(print, node->kind), node->size);
        print +=
            node->kind == SS_FORMULA_NAME ? ss_fingerprint_text(node->name) : (SsFingerprint)node->number;
    }
    return print;
}

static SsFingerprint evaluate_operator(const Names *names, const SsFormula *formula)
{
    SsFormulaKind kind = formula->kind;
    gboolean commutes =
        kind == SS_FORMULA_MIN || kind == SS_FORMULA_MAX || kind == SS_FORMULA_AND || kind == SS_FORMULA_OR;
    SsFingerprint sum = 0;
    SsFingerprint product = 1;
    SsFingerprint mixed = formula->number;
    SS_EACH_OPERAND (operand, formula) {
        SsFingerprint print = evaluate(names, operand);
        sum += print;
        product *= print;
        mixed = commutes ? mixed + scramble(print) : ss_fingerprint_mix(mixed, print);
    }
    if (kind == SS_FORMULA_SUM)
        return sum;
    return kind == SS_FORMULA_PRODUCT ? product : ss_fingerprint_mix(kind, mixed);
}

static SsFingerprint evaluate(const Names *names, const SsFormula *formula)
{
    switch (formula->kind) {
    case SS_FORMULA_NUMBER:
        return formula->number;
    case SS_FORMULA_NAME:
        return names->look_up(names->data, formula->name, SS_NAME_VALUE);
    case SS_FORMULA_ITERATION:
        return names->look_up(names->data, formula[1].name, SS_NAME_ITERATION);
    case SS_FORMULA_ITERATIONS:
        return names->look_up(names->data, formula[1].name, SS_NAME_ITERATIONS);
    case SS_FORMULA_NEGATION:
        return -evaluate(names, formula + 1);
    case SS_FORMULA_NOT:
        return 1 - evaluate(names, formula + 1);
    case SS_FORMULA_LESS ... SS_FORMULA_UNEQUAL:
        return evaluate_comparison(names, formula);
    case SS_FORMULA_FIELD:
    case SS_FORMULA_ELEMENT:
        return evaluate_part(names, formula);
    case SS_FORMULA_VIEW:
        return evaluate_view(formula);
    default:
        return evaluate_operator(names, formula);
    }
}

SsFingerprint ss_fingerprint(const SsFormula *formula, SsNameFunc look_up, void *data)
{
    return formula ? evaluate(&(Names){look_up, data}, formula) : ss_fingerprint_text(NULL);
}
