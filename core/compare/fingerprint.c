/* Reads what analysis/format.c writes. Binary operators other than `*` have spaces around them there, which
 * tells them from the `%` and `-` in names. */
#include "compare/fingerprint.h"

enum { MAX_DEPTH = 1000 };

typedef struct {
    const char *at;
    guint depth;
    SsNameFunc look_up;
    void *data;
} Reader;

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

static SsFingerprint apply(const char *function, SsFingerprint operand)
{
    return ss_fingerprint_mix(ss_fingerprint_text(function), operand);
}

static gboolean accept(Reader *reader, const char *token)
{
    gboolean is_next = strncmp(reader->at, token, strlen(token)) == 0;
    reader->at += is_next ? strlen(token) : 0;
    return is_next;
}

static char *read_word(Reader *reader, const char *stops)
{
    gsize length = strcspn(reader->at, stops);
    reader->at += length;
    return g_strndup(reader->at - length, length);
}

static SsFingerprint read_union(Reader *reader);

/* list = union {", " union} closer */
static SsFingerprint read_list(Reader *reader, gboolean commutes, const char *closer)
{
    SsFingerprint list = 0;
    do {
        SsFingerprint item = read_union(reader);
        list = commutes ? list + scramble(item) : ss_fingerprint_mix(list, item);
    } while (accept(reader, ", "));
    accept(reader, closer);
    return list;
}

static SsFingerprint read_call(Reader *reader, const char *function)
{
    if (!g_str_has_prefix(function, "iteration"))
        return apply(function,
                     read_list(reader, g_str_equal(function, "min") || g_str_equal(function, "max"), ")"));
    g_autofree char *loop = read_word(reader, ")");
    accept(reader, ")");
    return reader->look_up(reader->data, loop,
                           g_str_equal(function, "iteration") ? SS_NAME_ITERATION : SS_NAME_ITERATIONS);
}

/* named = name "(" list | name ["." role] ["[" list] */
static SsFingerprint read_named(Reader *reader)
{
    g_autofree char *name = read_word(reader, " *,.()[]");
    if (accept(reader, "("))
        return read_call(reader, name);
    gboolean is_part = *reader->at == '.' || *reader->at == '[';
    SsFingerprint print = reader->look_up(reader->data, name, is_part ? SS_NAME_PART : SS_NAME_VALUE);
    if (accept(reader, ".")) {
        g_autofree char *role = read_word(reader, " *,()[]");
        print = apply(role, print);
    }
    return accept(reader, "[") ? ss_fingerprint_mix(print, read_list(reader, FALSE, "]")) : print;
}

/* factor = ["!"] (number | "(" union ")" | named) */
static SsFingerprint read_factor(Reader *reader)
{
    gboolean is_negated = accept(reader, "!");
    SsFingerprint factor = 0;
    if (g_ascii_isdigit(*reader->at)) {
        factor = g_ascii_strtoull(reader->at, (char **)&reader->at, 10);
    } else if (accept(reader, "(")) {
        factor = read_union(reader);
        accept(reader, ")");
    } else {
        factor = read_named(reader);
    }
    return is_negated ? 1 - factor : factor;
}

/* product = factor {("*" | " / " | " % ") factor} */
static SsFingerprint read_product(Reader *reader)
{
    for (SsFingerprint product = read_factor(reader);;) {
        if (accept(reader, "*"))
            product *= read_factor(reader);
        else if (accept(reader, " / "))
            product = apply("/", ss_fingerprint_mix(product, read_factor(reader)));
        else if (accept(reader, " % "))
            product = apply("%", ss_fingerprint_mix(product, read_factor(reader)));
        else
            return product;
    }
}

/* sum = ["-"] product {(" + " | " - ") product} */
static SsFingerprint read_sum(Reader *reader)
{
    for (SsFingerprint sum = accept(reader, "-") ? -read_product(reader) : read_product(reader);;) {
        if (accept(reader, " + "))
            sum += read_product(reader);
        else if (accept(reader, " - "))
            sum -= read_product(reader);
        else
            return sum;
    }
}

/* comparison = sum [relation sum], taken as a statement about the difference of the two */
static SsFingerprint read_comparison(Reader *reader)
{
    SsFingerprint left = read_sum(reader);
    if (accept(reader, " < "))
        return apply(">=", read_sum(reader) - left - 1);
    if (accept(reader, " <= "))
        return apply(">=", read_sum(reader) - left);
    if (accept(reader, " > "))
        return apply(">=", left - read_sum(reader) - 1);
    if (accept(reader, " >= "))
        return apply(">=", left - read_sum(reader));
    gboolean is_equality = accept(reader, " == ");
    if (!is_equality && !accept(reader, " != "))
        return left;
    SsFingerprint difference = left - read_sum(reader);
    return apply(is_equality ? "==" : "!=", MIN(difference, -difference));
}

static SsFingerprint read_series(Reader *reader, SsFingerprint (*read_item)(Reader *), const char *separator)
{
    SsFingerprint first = read_item(reader);
    SsFingerprint others = 0;
    while (accept(reader, separator))
        others += scramble(read_item(reader));
    return others ? apply(separator, scramble(first) + others) : first;
}

/* intersection = comparison {" && " comparison} */
static SsFingerprint read_intersection(Reader *reader)
{
    return read_series(reader, read_comparison, " && ");
}

/* union = intersection {" || " intersection} */
static SsFingerprint read_union(Reader *reader)
{
    SsFingerprint print = ++reader->depth < MAX_DEPTH ? read_series(reader, read_intersection, " || ") : 0;
    reader->depth--;
    return print;
}

SsFingerprint ss_fingerprint(const char *expression, SsNameFunc look_up, void *data)
{
    if (!expression)
        return ss_fingerprint_text(NULL);
    Reader reader = {expression, 0, look_up, data};
    SsFingerprint print = read_union(&reader);
    return *reader.at ? ss_fingerprint_text(expression) : print;
}
