/* Prints an op by a row of the syntax table. match-row.c goes the other way. */
#include "engine/ir/printer.h"

#include <mlir-c/BuiltinAttributes.h>

#include "engine/ir/query.h"
#include "engine/ir/strings.h"

enum { MAX_SPELLED_ATTRIBUTES = 16 };

typedef struct {
    const SsIrOp *op;
    const SsRow *row;
    gboolean short_descriptors;
    guint sizes[SS_MAX_OPERAND_GROUPS];
    GString *out;
    const char *spelled[MAX_SPELLED_ATTRIBUTES]; /* attributes that have a piece of their own */
    guint spelled_count;
    gssize dictionary_at;
} RowPrinter;

const char *ss_skip_angle_brackets(const char *open)
{
    int depth = 0;
    const char *at = open;
    do {
        depth += (*at == '<') - (*at == '>' && at[-1] != '-');
    } while (*++at && depth > 0);
    return at;
}

void ss_append_with_short_descriptors(GString *out, const char *text)
{
    static const char LONG_FORM[] = "!tt.tensordesc<tensor<";
    for (const char *found = NULL; (found = strstr(text, LONG_FORM));) {
        const char *body = found + strlen(LONG_FORM) - 1;
        const char *end = ss_skip_angle_brackets(body);
        g_string_append_len(out, text, found - text);
        g_string_append_len(g_string_append(out, "!tt.tensordesc"), body, end - body);
        text = end + (*end == '>');
    }
    g_string_append(out, text);
}

static void start_word(RowPrinter *printer)
{
    if (!strchr("[(", printer->out->str[printer->out->len - 1]))
        g_string_append_c(printer->out, ' ');
}

static void print_literal(RowPrinter *printer, const SsPiece *piece)
{
    gboolean follows_name = piece > printer->row->pieces.items &&
                            (piece[-1].kind == SS_PIECE_OPERANDS || piece[-1].kind == SS_PIECE_SYMBOL);
    if (!strchr(",])", piece->text[0]) && !(follows_name && strchr("[(", piece->text[0])))
        start_word(printer);
    g_string_append(printer->out, piece->text);
}

static guint first_of_group(const RowPrinter *printer, int group)
{
    guint first = 0;
    for (int i = 0; i < group; i++)
        first += printer->sizes[i];
    return first;
}

static void print_operands(RowPrinter *printer, int group)
{
    for (guint i = 0; i < printer->sizes[group]; i++) {
        g_string_append(printer->out, i ? "," : "");
        start_word(printer);
        ss_value_append_name(ss_op_operand(printer->op, first_of_group(printer, group) + i), printer->out);
    }
}

static gboolean is_spelled(const RowPrinter *printer, MlirStringRef name)
{
    for (guint i = 0; i < printer->spelled_count; i++)
        if (mlirStringRefEqual(name, ss_ref(printer->spelled[i])))
            return TRUE;
    return FALSE;
}

static gboolean print_attribute(RowPrinter *printer, const SsPiece *piece, gboolean is_optional)
{
    MlirAttribute attribute = ss_op_attribute(printer->op, piece->text);
    if (mlirAttributeIsNull(attribute) || is_spelled(printer, ss_ref(piece->text)) ||
        printer->spelled_count == MAX_SPELLED_ATTRIBUTES)
        return FALSE;
    const char *keyword =
        piece->kind == SS_PIECE_FLAG && mlirAttributeIsAUnit(attribute) ? piece->text : NULL;
    if (piece->kind == SS_PIECE_ENUM)
        SS_EACH (known, *piece->cases)
            if (known->value == ss_op_integer(printer->op, piece->text, G_MININT64) &&
                !(is_optional && known->is_default))
                keyword = known->keyword;
    if (!keyword && (piece->kind == SS_PIECE_ENUM || piece->kind == SS_PIECE_FLAG))
        return FALSE;
    start_word(printer);
    if (keyword)
        g_string_append(printer->out, keyword);
    else
        mlirAttributePrint(attribute, ss_append_to_string, printer->out);
    printer->spelled[printer->spelled_count++] = piece->text;
    return TRUE;
}

static void print_type(RowPrinter *printer, const SsType *type, const char *prefix_to_drop)
{
    start_word(printer);
    gsize start = printer->out->len;
    if (printer->short_descriptors)
        ss_append_with_short_descriptors(printer->out, type->text);
    else
        g_string_append(printer->out, type->text);
    if (prefix_to_drop && g_str_has_prefix(type->text, prefix_to_drop))
        g_string_erase(printer->out, (gssize)start, (gssize)strlen(prefix_to_drop));
}

static gboolean print_types(RowPrinter *printer, const SsPiece *piece)
{
    const SsIrOp *op = printer->op;
    gboolean of_results = piece->group == SS_RESULT_GROUP;
    guint result_types = ss_op_is(op, SS_TT_SPLIT) ? 1 : op->results.length;
    guint count = of_results ? result_types : printer->sizes[piece->group];
    for (guint i = 0; i < count; i++) {
        const SsType *type =
            (of_results ? op->results.items[i] : ss_op_operand(op, first_of_group(printer, piece->group) + i))
                ->type;
        if (piece->kind == SS_PIECE_VIEW_TYPE && type->kind != SS_TYPE_BLOCK_POINTER)
            return FALSE;
        g_string_append(printer->out, i ? "," : "");
        print_type(printer, type, piece->kind == SS_PIECE_SHORT_TYPE ? piece->text : NULL);
    }
    return TRUE;
}

static void print_signature(RowPrinter *printer)
{
    const SsIrOp *op = printer->op;
    g_string_append(printer->out, " (");
    for (guint i = 0; i < ss_op_operand_count(op); i++) {
        g_string_append(printer->out, i ? "," : "");
        print_type(printer, ss_op_operand(op, i)->type, NULL);
    }
    g_string_append(printer->out, op->results.length == 1 ? ") ->" : ") -> (");
    print_types(printer, &(SsPiece){.kind = SS_PIECE_TYPE, .group = SS_RESULT_GROUP});
    g_string_append(printer->out, op->results.length == 1 ? "" : ")");
}

static gboolean print_pieces(RowPrinter *printer, const SsPiece *pieces, guint count, gboolean are_optional)
{
    gboolean ok = TRUE;
    for (const SsPiece *piece = pieces; ok && piece < pieces + count; piece += 1 + piece->span) {
        switch (piece->kind) {
        case SS_PIECE_LITERAL:
            print_literal(printer, piece);
            break;
        case SS_PIECE_OPERANDS:
            ok = !are_optional || printer->sizes[piece->group] > 0;
            print_operands(printer, piece->group);
            break;
        case SS_PIECE_ATTRIBUTES:
            printer->dictionary_at = (gssize)printer->out->len;
            break;
        case SS_PIECE_ENUM:
        case SS_PIECE_FLAG:
        case SS_PIECE_STRING:
        case SS_PIECE_SYMBOL:
            ok = print_attribute(printer, piece, are_optional);
            break;
        case SS_PIECE_SIGNATURE:
            print_signature(printer);
            break;
        case SS_PIECE_OPTIONAL: {
            gsize before = printer->out->len;
            if (!print_pieces(printer, piece + 1, piece->span, TRUE))
                g_string_truncate(printer->out, before);
            break;
        }
        default:
            ok = print_types(printer, piece);
        }
    }
    return ok;
}

/* It holds what no other piece has spelled, so it is made last. */
static gboolean insert_dictionary(RowPrinter *printer)
{
    MlirOperation handle = printer->op->handle;
    intptr_t count = mlirOperationGetNumAttributes(handle);
    g_autofree MlirNamedAttribute *rest = g_new(MlirNamedAttribute, count + 1);
    intptr_t kept = 0;
    for (intptr_t i = 0; i < count; i++) {
        rest[kept] = mlirOperationGetAttribute(handle, i);
        MlirStringRef name = mlirIdentifierStr(rest[kept].name);
        kept += !is_spelled(printer, name) && !mlirStringRefEqual(name, ss_ref("operandSegmentSizes"));
    }
    if (kept == 0 || printer->dictionary_at < 0)
        return kept == 0;
    g_autoptr(GString) text = g_string_new(" ");
    mlirAttributePrint(mlirDictionaryAttrGet(printer->op->module->context, kept, rest), ss_append_to_string,
                       text);
    g_string_insert(printer->out, printer->dictionary_at, text->str);
    return TRUE;
}

gboolean ss_print_by_row(const SsIrOp *op, const SsRow *row, gboolean short_descriptors, GString *out)
{
    RowPrinter printer = {
        .op = op, .row = row, .short_descriptors = short_descriptors, .out = out, .dictionary_at = -1};
    gsize start = out->len;
    gboolean ok = row->pieces.length && mlirOperationGetNumRegions(op->handle) == 0 &&
                  ss_op_group_sizes(op, row, printer.sizes) &&
                  print_pieces(&printer, row->pieces.items, row->pieces.length, FALSE) &&
                  insert_dictionary(&printer);
    if (!ok)
        g_string_truncate(out, start);
    return ok;
}
