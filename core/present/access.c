#include "present/access.h"

#include <glib/gi18n.h>

#include "model/catalogue.h"
#include "model/instruction.h"
#include "model/light.h"
#include "model/spelling.h"
#include "present/launch.h"
#include "present/summary.h"

/* Where a row or a section is shown. */
enum {
    WINDOW = SS_FOR_WINDOW,
    HTML = SS_FOR_HTML,
    TEXT = SS_FOR_TEXT,
    MARKDOWN = SS_FOR_MARKDOWN,
    PAGES = WINDOW | HTML,
};

typedef struct {
    SsArena *arena;
    const SsAccess *access;
    guint medium;
    gboolean is_for_tma;
    SsAccessSections sections;
    SsFactLines rows; /* of the section that is being made */
} Builder;

static void add_section(Builder *self, guint where, SsAccessSection section)
{
    if (where & self->medium)
        SS_APPEND(self->arena, self->sections, section);
}

/* Adds nothing if `text` is NULL. Most rows are left out, so `label` is translated only here. */
static void add_row(Builder *self, guint where, const char *label, const char *text)
{
    if (text && where & self->medium)
        SS_APPEND(self->arena, self->rows, ((SsFactLine){SS_INK_TEXT, _(label), text}));
}

static void add_formula(Builder *self, guint where, const char *label, const SsFormula *formula)
{
    if (where & self->medium)
        add_row(self, where, label, ss_formula_text(self->arena, formula));
}

static void end_rows(Builder *self)
{
    if (self->rows.length)
        add_section(self, self->medium, (SsAccessSection){SS_SHOW_ROWS, .rows = self->rows});
    self->rows = (SsFactLines){0};
}

static void add_axes(Builder *self, guint where, const char *label, glong member, const char *absent)
{
    SsAxes axes = self->access->axes;
    if (where & self->medium && ss_axes_have(axes, member))
        add_row(self, where, label,
                ss_arena_adopt(self->arena, ss_format_axes(axes, member, absent), g_free));
}

/* A terminal has no use for a call without a file. */
static void add_calls(Builder *self, guint where, const char *label)
{
    SS_EACH (call, self->access->calls)
        add_row(self, call->file ? where : where & PAGES, label,
                ss_place_text(self->arena, &(SsPlace){.source = *call}));
}

static void add_addressing(Builder *self)
{
    const SsAccess *access = self->access;
    gboolean is_tile = access->axes.length > 0;
    add_formula(self, is_tile ? PAGES | TEXT : TEXT, N_("address"), access->address);
    if (is_tile)
        add_formula(self, WINDOW, N_("base"), access->base);
    if (self->medium & PAGES) {
        SsFactLines coloured = ss_access_fact_lines(self->arena, access);
        SS_EACH (line, coloured)
            SS_APPEND(self->arena, self->rows, *line);
    }
    add_axes(self, TEXT, N_("strides"), G_STRUCT_OFFSET(SsAxis, stride), "?");
    add_axes(self, TEXT, N_("offsets"), G_STRUCT_OFFSET(SsAxis, offset), "?");
    add_axes(self, TEXT, N_("from"), G_STRUCT_OFFSET(SsAxis, lower_bound), "-");
    add_axes(self, TEXT, N_("bounds"), G_STRUCT_OFFSET(SsAxis, bound), "-");
    if (access->mask == SS_MASK_OTHER)
        add_formula(self, TEXT, N_("mask"), access->predicate);
    add_axes(self, PAGES | TEXT, N_("indexed by"), G_STRUCT_OFFSET(SsAxis, index), "-");
    add_formula(self, PAGES | TEXT, N_("active if"), access->active_if);
    add_formula(self, PAGES | TEXT, N_("guard"), access->guard);
}

/* In the window, the answer has said all that a prediction without an instruction would. */
static void add_prediction(Builder *self, const char *label, const SsPrediction *prediction)
{
    add_row(self, prediction->instruction.kind ? PAGES | TEXT : HTML | TEXT, label,
            ss_describe_prediction(self->arena, prediction));
}

static void add_instructions(Builder *self)
{
    const SsAccess *access = self->access;
    SsArena *arena = self->arena;
    if (access->order != SS_ORDER_UNKNOWN)
        add_row(self, HTML, N_("order"), ss_order_label(access->order));
    add_row(self, PAGES | TEXT, N_("best"),
            self->is_for_tma ? ss_describe_copies(arena, access)
                             : ss_describe_instruction(arena, &access->instruction));
    if (!self->is_for_tma && self->medium & PAGES)
        add_row(self, PAGES, ss_arena_printf(arena, "i%u", access->instruction.element_bits),
                ss_explain_element(arena, access));
    if (access->prefetch.kind)
        add_row(self, access->loop_depth ? PAGES | TEXT : PAGES, N_("prefetch"),
                ss_describe_prefetch(arena, access));
    add_row(self, PAGES | TEXT, N_("compiler"), ss_describe_compiler_choice(arena, access));
    if (access->verdict != SS_NOT_APPLICABLE || access->predicted.is_block)
        add_prediction(self, N_("predicted"), &access->predicted);
    add_prediction(self, N_("if raised"), &access->raised);
}

/* The other media have it in their headings. */
static void add_verdict(Builder *self)
{
    const SsAccess *access = self->access;
    if (self->medium != WINDOW)
        return;
    const char *verdict =
        ss_arena_printf(self->arena, "%s, %s", ss_access_label(access), ss_raise_label(access->raise));
    if (access->order != SS_ORDER_UNKNOWN)
        verdict = ss_arena_printf(self->arena, "%s, %s", verdict, ss_order_label(access->order));
    add_row(self, WINDOW, N_("verdict"), verdict);
}

static const char *describe_result_as(SsArena *arena, SsLaunchResult result, const char *name)
{
    result.name = name;
    return ss_describe_launch_result(arena, &result);
}

/* A capture has many launches, and most have the same result. */
static void add_grouped_launches(Builder *self)
{
    SsArena *arena = self->arena;
    GHashTable *counts = ss_arena_table(arena, g_str_hash, g_str_equal);
    SS_LIST(const SsLaunchResult *) firsts = {0};
    SS_EACH (result, self->access->launches) {
        char *outcome = (char *)describe_result_as(arena, *result, "");
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, outcome));
        g_hash_table_insert(counts, outcome, GUINT_TO_POINTER(count + 1));
        if (count == 0)
            SS_APPEND(arena, firsts, result);
    }
    SS_EACH (first, firsts) {
        const char *name = (*first)->name;
        guint others =
            GPOINTER_TO_UINT(g_hash_table_lookup(counts, describe_result_as(arena, **first, ""))) - 1;
        if (others)
            name =
                ss_arena_printf(arena, ngettext("%s and %u other", "%s and %u others", others), name, others);
        add_row(self, WINDOW, N_("launch"), describe_result_as(arena, **first, name));
    }
}

static void add_launch_rows(Builder *self, guint where, const SsTrace *trace)
{
    const SsLaunchResult *chosen = ss_access_chosen_launch(trace, self->access);
    if (!(where & self->medium))
        return;
    if (self->medium == WINDOW)
        add_grouped_launches(self);
    else
        SS_EACH (result, self->access->launches)
            add_row(self, where, N_("launch"), ss_describe_launch_result(self->arena, result));
    if (chosen)
        add_row(self, where, N_("arguments"),
                ss_describe_launch(self->arena, &trace->launches.items[chosen->number]));
}

static void add_facts(Builder *self, const SsTrace *trace, const char *regression)
{
    add_calls(self, TEXT, N_("called at"));
    add_row(self, TEXT, N_("baseline"), regression);
    add_row(self, MARKDOWN, N_("Worse than the baseline:"), regression);
    add_verdict(self);
    add_addressing(self);
    add_instructions(self);
    add_launch_rows(self, PAGES | TEXT, trace);
    if (!self->access->launches.length && self->medium & PAGES)
        add_row(self, PAGES, N_("wraps"), ss_describe_wrapping_size(self->arena, self->access));
    add_calls(self, WINDOW, N_("call"));
    add_calls(self, HTML, N_("called at"));
    end_rows(self);
}

/* `kinds` has a bit for each SsRemarkKind. */
static void add_remarks(Builder *self, guint where, guint kinds, SsAccessSection section)
{
    section.kind = SS_SHOW_REMARKS;
    SS_EACH (remark, self->access->remarks)
        if (kinds & 1U << remark->kind)
            SS_APPEND(self->arena, section.remarks, *remark);
    if (section.remarks.length)
        add_section(self, where, section);
}

enum {
    FAULTS = 1 << SS_REMARK_FAILURE,
    MISSES = 1 << SS_REMARK_MISSED,
    ANALYSES = 1 << SS_REMARK_ANALYSIS,
    REWRITES = 1 << SS_REMARK_PASSED,
};

static void add_reasons(Builder *self, guint where)
{
    add_remarks(self, where, MISSES, (SsAccessSection){0});
    add_remarks(self, where, ANALYSES, (SsAccessSection){0});
}

guint ss_count_conditions(SsConditions conditions, SsConditionState state)
{
    guint count = 0;
    SS_EACH (condition, conditions)
        count += condition->state == state;
    return count;
}

/* Those in the two states, the worse first. A terminal keeps the order of the rules. */
static SsAccessSection conditions_in(const Builder *self, SsConditionState worse, SsConditionState better)
{
    SsAccessSection section = {.kind = SS_SHOW_CONDITIONS};
    gboolean is_sorted = self->medium != TEXT;
    SS_EACH (condition, self->access->conditions)
        if (condition->state == worse || (condition->state == better && !is_sorted))
            SS_APPEND(self->arena, section.conditions, *condition);
    SS_EACH (condition, self->access->conditions)
        if (condition->state == better && is_sorted)
            SS_APPEND(self->arena, section.conditions, *condition);
    return section;
}

static void add_conditions_in_the_way(Builder *self)
{
    SsAccessSection section = conditions_in(self, SS_VIOLATED, SS_UNKNOWN);
    /* In the window, this title heads those that are met too. */
    section.title = self->is_for_tma ? _("TMA Conditions") : _("2D Block Conditions");
    if (self->access->conditions.length)
        add_section(self, WINDOW, section);
    section.title = self->is_for_tma ? _("TMA conditions in the way") : _("2D block conditions in the way");
    if (section.conditions.length)
        add_section(self, HTML | TEXT, section);
}

/* They are a click away, so that the code stays in sight. */
static void add_conditions_met(Builder *self)
{
    SsAccessSection section = conditions_in(self, SS_ASSUMED, SS_PROVED);
    if (!section.conditions.length)
        return;
    section.is_folded = TRUE;
    section.title = self->is_for_tma ? _("TMA conditions met") : _("2D block conditions met");
    add_section(self, HTML, section);
    section.title = ss_arena_printf(self->arena, _("%u proved, %u assumed"),
                                    ss_count_conditions(section.conditions, SS_PROVED),
                                    ss_count_conditions(section.conditions, SS_ASSUMED));
    add_section(self, WINDOW, section);

    const char *assumed = NULL;
    SS_EACH (condition, section.conditions) {
        const char *name = ss_code_name(condition->code);
        if (condition->state == SS_ASSUMED)
            assumed = assumed ? ss_arena_printf(self->arena, "%s, %s", assumed, name) : name;
    }
    add_row(self, TEXT, N_("assumed"), assumed);
    end_rows(self);
}

/* The last is what the hardware gets, so it comes first. */
static void add_generated_code(Builder *self, const SsTrace *trace)
{
    guint count = self->access->code.length;
    for (guint i = count; i-- > 0;) {
        const SsGeneratedOps *ops = &self->access->code.items[i];
        const char *title =
            ss_arena_printf(self->arena, _("Generated by %s"), trace->steps.items[ops->step].name);
        add_section(self, PAGES,
                    (SsAccessSection){SS_SHOW_IR, title, .is_folded = i + 1 < count, .is_rewrite = TRUE,
                                      .code = ops->text});
    }
}

static void add_field(GString *text, const char *label, const char *value)
{
    if (value)
        g_string_append_printf(text, "%s%s: %s", text->len ? "\n" : "", label, value);
}

/* A line for each field. */
static const char *describe_descriptor(SsArena *arena, const SsDescriptor *descriptor)
{
    SsNumbers sizes = {0};
    SS_EACH (axis, descriptor->axes)
        SS_APPEND(arena, sizes, axis->size);
    g_autofree char *block = ss_format_numbers(sizes);
    g_autofree char *shape = ss_format_axes(descriptor->axes, G_STRUCT_OFFSET(SsAxis, bound), "?");
    g_autofree char *strides = ss_format_axes(descriptor->axes, G_STRUCT_OFFSET(SsAxis, stride), "?");
    g_autofree char *offsets = ss_format_axes(descriptor->axes, G_STRUCT_OFFSET(SsAxis, offset), "?");
    g_autoptr(GString) text = g_string_new(NULL);
    add_field(text, _("base"), ss_formula_text(arena, descriptor->base));
    add_field(text, _("shape"), shape);
    add_field(text, _("strides"), strides);
    add_field(text, _("block"), ss_arena_printf(arena, "[%s]", block));
    if (descriptor->is_transposed)
        g_string_append_printf(text, ", %s", _("transposed"));
    add_field(text, _("offsets"), offsets);
    add_field(text, _("guard"), ss_formula_text(arena, descriptor->guard));
    add_field(text, _("active if"), ss_formula_text(arena, descriptor->runs_if));
    return ss_arena_strdup(arena, text->str);
}

static const char *descriptor_title(guint medium)
{
    switch (medium) {
    case WINDOW:
        return _("As a Descriptor");
    case HTML:
        return _("As a descriptor");
    case MARKDOWN:
        return _("As a descriptor:");
    default:
        return _("descriptor");
    }
}

static void add_descriptor(Builder *self)
{
    gboolean is_wanted = ss_access_needs_attention(self->access);
    guint where = PAGES | MARKDOWN | (is_wanted ? TEXT : 0);
    if (self->access->descriptor.base && where & self->medium)
        add_section(self, where,
                    (SsAccessSection){SS_SHOW_LISTING, descriptor_title(self->medium),
                                      .is_folded = !is_wanted, .is_rewrite = TRUE,
                                      .code = describe_descriptor(self->arena, &self->access->descriptor)});
}

SsAccessSections ss_access_sections(SsArena *arena, const SsTrace *trace, const SsAccess *access,
                                    const char *regression, SsMedium medium)
{
    Builder self = {.arena = arena, .access = access, .medium = medium, .is_for_tma = trace->is_for_tma};
    add_remarks(&self, PAGES, FAULTS, (SsAccessSection){0});
    add_reasons(&self, PAGES);
    add_facts(&self, trace, regression);
    add_section(&self, WINDOW, (SsAccessSection){.kind = SS_SHOW_LAYOUT});
    add_conditions_in_the_way(&self);
    add_conditions_met(&self);
    add_remarks(&self, TEXT | MARKDOWN, FAULTS | MISSES | ANALYSES, (SsAccessSection){0});
    add_generated_code(&self, trace);
    add_descriptor(&self);
    /* The verdict has said as much already, so these come last. */
    add_remarks(&self, WINDOW, REWRITES, (SsAccessSection){.title = _("Rewrites"), .is_rewrite = TRUE});
    return self.sections;
}
