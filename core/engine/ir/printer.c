/* MLIR prints the module, with our ids as names and locations. Each line is then put back into the input's
 * terms. */
#include "engine/ir/printer.h"

#include <mlir-c/BuiltinAttributes.h>

#include "engine/ir/query.h"
#include "engine/ir/strings.h"
#include "engine/ir/triton-3-9.h"

#define OP_MARK " loc(\"o"

typedef struct {
    char *text; /* without its indent */
    guint indent;
    SsIrOp *op; /* the op that starts, ends or goes on to another region here */
    gboolean starts;
    gboolean ends;
    guint regions_before;
} Line;

typedef struct {
    SsModule *module;
    SsPrintOptions options;
    SsArena *scratch;
    SS_LIST(Line) lines;
    GHashTable *later_results; /* the name that MLIR gave a second group of results -> its first SsIrValue */
    GHashTable *aliases;       /* expansion -> name */
    gboolean short_descriptors;
    GString *line;
    GString *out;
    guint line_count;
} Printer;

static char *print_with_mlir(SsModule *module, gboolean generic)
{
    MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
    mlirOpPrintingFlagsEnableDebugInfo(flags, true, false);
    mlirOpPrintingFlagsUseLocalScope(flags);
    mlirOpPrintingFlagsAssumeVerified(flags);
    mlirOpPrintingFlagsPrintNameLocAsPrefix(flags);
    if (generic)
        mlirOpPrintingFlagsPrintGenericOpForm(flags);
    GString *text = g_string_new(NULL);
    mlirOperationPrintWithFlags(module->root->handle, flags, ss_append_to_string, text);
    mlirOpPrintingFlagsDestroy(flags);
    return g_string_free(text, FALSE);
}

static gsize name_length(const char *sigil)
{
    return 1 + strspn(sigil + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.$");
}

/* Returns what follows `%a:2, %b = `. */
static char *take_results(Printer *printer, const SsIrOp *op, char *text)
{
    for (guint next = 0; next < op->results.length && *text == '%';) {
        char *end = text + name_length(text);
        if (next > 0)
            g_hash_table_insert(printer->later_results, ss_arena_strndup(printer->scratch, text, end - text),
                                op->results.items[next]);
        next += *end == ':' ? g_ascii_strtoull(end + 1, &end, 10) : 1;
        text = end + strspn(end, ", =");
    }
    return text;
}

/* An op's last line names it. Its first is the one after the previous op at the same indent. */
static void mark_op(Printer *printer, guint last, SsIrOp *op)
{
    Line *lines = printer->lines.items;
    guint first = last;
    for (guint i = last; i-- > 0 && lines[i].indent >= lines[last].indent;) {
        if (lines[i].indent != lines[last].indent || lines[i].text[0] == '^')
            continue;
        if (lines[i].ends)
            break;
        first = i;
    }
    guint regions = 0;
    for (guint i = first; i <= last; i++)
        if (lines[i].indent == lines[last].indent) {
            lines[i].op = op;
            lines[i].regions_before = lines[i].text[0] == '^' ? regions : regions++;
        }
    lines[first].starts = TRUE;
    lines[first].text = take_results(printer, op, lines[first].text);
    lines[last].ends = TRUE;
}

static void split_lines(Printer *printer, char *text)
{
    for (char *line = NULL; (line = strsep(&text, "\n"));) {
        guint indent = strspn(line, " ");
        if (line[indent] == '\0')
            continue;
        SS_APPEND(printer->scratch, printer->lines, ((Line){.text = line + indent, .indent = indent}));
        char *mark = g_str_has_suffix(line, "\")") ? g_strrstr(line, OP_MARK) : NULL;
        if (mark) {
            *mark = '\0';
            mark_op(printer, printer->lines.length - 1,
                    printer->module->ops.items[g_ascii_strtoull(mark + strlen(OP_MARK), NULL, 10)]);
        }
    }
}

static void append_location(Printer *printer, const SsLocation *location)
{
    if (printer->options.with_locations && location->text)
        g_string_append_printf(printer->line, " loc(%s)", location->text);
}

static const char *skip_string(const char *quote)
{
    for (quote++; *quote && *quote != '"'; quote++)
        quote += *quote == '\\' && quote[1];
    return quote + (*quote == '"');
}

/* Appends the value that MLIR printed at `sigil`, and returns what follows it. */
static const char *restore_value(Printer *printer, const char *sigil)
{
    char *end = (char *)sigil + name_length(sigil);
    g_autofree char *printed = g_strndup(sigil, end - sigil);
    guint64 id = g_ascii_strtoull(sigil + 2, NULL, 10);
    const SsIrValue *value = g_hash_table_lookup(printer->later_results, printed);
    if (!value && sigil[1] == 'v' && id < printer->module->values.length)
        value = printer->module->values.items[id];
    else if (!value && sigil[1] == 'o' && id > 0 && id < printer->module->ops.length &&
             printer->module->ops.items[id]->results.length)
        value = ss_op_result(printer->module->ops.items[id]);
    if (value && *end == '#')
        value = value->op->results.items[ss_value_index(value) + g_ascii_strtoull(end + 1, &end, 10)];
    if (value)
        ss_value_append_name(value, printer->line);
    else
        g_string_append(printer->line, printed);
    return end;
}

static void restore_names(Printer *printer, const char *text)
{
    static const char ARGUMENT_MARK[] = " loc(\"v";
    g_autoptr(GString) shortened = printer->short_descriptors ? g_string_new(NULL) : NULL;
    if (shortened) {
        ss_append_with_short_descriptors(shortened, text);
        text = shortened->str;
    }
    while (*text) {
        if (*text == '%') {
            text = restore_value(printer, text);
        } else if (*text == ' ' && g_str_has_prefix(text, ARGUMENT_MARK)) {
            char *end = NULL;
            append_location(printer, &printer->module->values
                                          .items[g_ascii_strtoull(text + strlen(ARGUMENT_MARK), &end, 10)]
                                          ->location);
            text = end + strlen("\")");
        } else {
            const char *end = *text == '"' ? skip_string(text) : text + 1 + strcspn(text + 1, "%\" ");
            g_string_append_len(printer->line, text, end - text);
            text = end;
        }
    }
}

static void append_results(Printer *printer, const SsIrOp *op)
{
    for (guint i = 0; i < op->results.length; i++) {
        const SsIrValue *result = op->results.items[i];
        if (i + 1 < op->results.length && op->results.items[i + 1]->place_in_group > 0)
            continue;
        g_string_append(printer->line, result->name);
        if (result->place_in_group > 0)
            g_string_append_printf(printer->line, ":%d", result->place_in_group + 1);
        g_string_append(printer->line, i + 1 < op->results.length ? ", " : " = ");
    }
}

/* The text of an op of unknown syntax that comes after `regions_before` of its regions. */
static void append_fragments(Printer *printer, const SsIrOp *op, guint regions_before)
{
    guint region = 0;
    guint operand = 0;
    guint argument = 0;
    g_string_append(printer->line, regions_before ? "}" : op->spelling);
    SS_EACH (fragment, op->fragments) {
        if (region == regions_before) {
            g_string_append(printer->line, fragment->text);
            if (fragment->hole == SS_HOLE_OPERAND)
                ss_value_append_name(ss_op_operand(op, operand), printer->line);
            else if (fragment->hole == SS_HOLE_ARGUMENT)
                ss_value_append_name(ss_block_argument(op->module, ss_op_entry_block(op, region), argument++),
                                     printer->line);
            else if (fragment->hole == SS_HOLE_REGION)
                g_string_append_c(printer->line, '{');
        }
        operand += fragment->hole == SS_HOLE_OPERAND;
        region += fragment->hole == SS_HOLE_REGION;
    }
}

static gboolean declares_arguments(const SsIrOp *op, guint wanted_region)
{
    guint region = 0;
    SS_EACH (fragment, op->fragments) {
        if (region == wanted_region && fragment->hole == SS_HOLE_ARGUMENT)
            return TRUE;
        region += fragment->hole == SS_HOLE_REGION;
    }
    return FALSE;
}

static gboolean append_by_table(Printer *printer, const SsIrOp *op)
{
    gboolean as_input = printer->options.triton == SS_TRITON_AS_INPUT;
    gsize start = printer->line->len;
    g_string_append(printer->line, as_input ? op->spelling : op->name);
    if (as_input && op->row && ss_print_by_row(op, op->row, printer->short_descriptors, printer->line))
        return TRUE;
    for (int legacy = as_input && printer->module->is_legacy; legacy >= 0; legacy--)
        for (const SsRow *row = ss_syntax_rows(printer->module->syntax, op->name); row; row = row->next)
            if (!(row->traits & SS_TRAIT_LEGACY) == !legacy &&
                ss_print_by_row(op, row, printer->short_descriptors, printer->line))
                return TRUE;
    g_string_truncate(printer->line, start);
    return FALSE;
}

/* Puts back the name of an op that is held under another. Returns the rest of MLIR's text. */
static const char *append_spelling(Printer *printer, const SsIrOp *op, const char *text)
{
    if (printer->options.generic)
        return text;
    gboolean is_quoted = *text == '"';
    gboolean is_stand_in = ss_syntax_stand_in(printer->module->syntax, op->spelling) != NULL;
    if (op->is_upstream && !is_stand_in)
        return text;
    g_string_append_printf(printer->line, is_quoted ? "\"%s\"" : "%s", op->spelling);
    return is_quoted ? skip_string(text) : text + strcspn(text, " ");
}

/* FALSE if the line is left out. */
static gboolean compose_line(Printer *printer, const Line *line)
{
    const SsIrOp *op = line->op;
    gboolean is_custom = op && !printer->options.generic && !op->is_upstream && !op->is_generic;
    gboolean is_label = line->text[0] == '^';
    if (is_custom && is_label && g_str_has_prefix(line->text, "^bb0") &&
        declares_arguments(op, line->regions_before - 1))
        return FALSE;
    if (line->starts)
        append_results(printer, op);
    if (is_custom && !is_label && op->fragments.length)
        append_fragments(printer, op, line->regions_before);
    else if (!(is_custom && line->starts && append_by_table(printer, op)))
        restore_names(printer, line->starts ? append_spelling(printer, op, line->text) : line->text);
    if (line->ends)
        append_location(printer, &op->location);
    return TRUE;
}

static void append_with_aliases(Printer *printer, const char *text)
{
    while (*text) {
        const char *end = *text == '"' ? skip_string(text) : text + 1 + strcspn(text + 1, "#!\"");
        const char *bracket = *text == '#' || *text == '!' ? text + name_length(text) : NULL;
        const char *alias = NULL;
        if (bracket && g_hash_table_size(printer->aliases)) {
            const char *whole_end = *bracket == '<' ? ss_skip_angle_brackets(bracket) : bracket;
            g_autofree char *whole = g_strndup(text, whole_end - text);
            alias = g_hash_table_lookup(printer->aliases, whole);
            end = alias ? whole_end : end;
        }
        g_string_append_len(printer->out, alias ? alias : text, alias ? -1 : end - text);
        text = end;
    }
}

static void print_aliases(Printer *printer, gboolean following_ops)
{
    SS_EACH (alias, printer->module->aliases) {
        if (alias->follows_ops != following_ops ||
            (alias->expansion ? printer->options.generic : !printer->options.with_locations))
            continue;
        if (alias->expansion && !g_hash_table_contains(printer->aliases, alias->expansion))
            g_hash_table_insert(printer->aliases, (char *)alias->expansion, (char *)alias->name);
        for (const char *at = alias->definition; *at; at++) {
            printer->line_count += *at == '\n';
            if (*at != '\r')
                g_string_append_c(printer->out, *at);
        }
        g_string_append_c(printer->out, '\n');
        printer->line_count++;
    }
}

/* Triton needs the sizes to read the generic form. The custom forms leave them out. */
static void state_segment_sizes(Printer *printer)
{
    SS_EACH (each, printer->module->ops) {
        SsIrOp *op = *each;
        if (!op || ss_op_is_erased(op) || !(op->traits & SS_TRAIT_SEGMENTS))
            continue;
        const SsRow *row = op->row ? op->row : ss_syntax_rows(printer->module->syntax, op->name);
        guint sizes[SS_MAX_OPERAND_GROUPS];
        if (ss_op_group_sizes(op, row, sizes))
            mlirOperationSetAttributeByName(
                op->handle, ss_ref("operandSegmentSizes"),
                mlirDenseI32ArrayGet(printer->module->context, row->groups.length, (const int32_t *)sizes));
    }
}

char *ss_module_print(SsModule *module, SsPrintOptions options, SsLineSpan *spans)
{
    g_autoptr(SsArena) scratch = ss_arena_new();
    g_autoptr(GString) composed = g_string_new(NULL);
    Printer printer = {.module = module,
                       .options = options,
                       .scratch = scratch,
                       .line = composed,
                       .out = g_string_new(NULL),
                       .later_results = ss_arena_table(scratch, g_str_hash, g_str_equal),
                       .aliases = ss_arena_table(scratch, g_str_hash, g_str_equal),
                       .short_descriptors =
                           options.triton ? options.triton >= SS_TRITON_3_8 : module->has_short_descriptors};
    if (options.triton ? options.triton >= SS_TRITON_3_9 : module->has_cache_policies)
        ss_join_cache_policies(module, scratch);
    if (options.generic)
        state_segment_sizes(&printer);
    g_autofree char *text = print_with_mlir(module, options.generic);
    split_lines(&printer, text);
    print_aliases(&printer, FALSE);
    SS_EACH (line, printer.lines) {
        g_string_truncate(composed, 0);
        if (!compose_line(&printer, line))
            continue;
        if (options.triton)
            ss_respell_address_spaces(composed, options.triton);
        for (guint i = 0; i < line->indent; i++)
            g_string_append_c(printer.out, ' ');
        append_with_aliases(&printer, composed->str);
        g_string_append_c(printer.out, '\n');
        printer.line_count++;
        if (spans && line->starts)
            spans[line->op->id].first = printer.line_count;
        if (spans && line->ends)
            spans[line->op->id].last = printer.line_count;
    }
    print_aliases(&printer, TRUE);
    return g_string_free(printer.out, FALSE);
}
