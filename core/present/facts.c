#include "present/facts.h"

#include <glib/gi18n.h>

#include "base/json.h"
#include "present/text.h"

enum { LINE_WIDTH = 6 };

char *ss_describe_runs(SsNumbers ours, SsNumbers triton)
{
    g_autofree char *our_list = ss_format_numbers(ours);
    g_autofree char *triton_list = ss_format_numbers(triton);
    if (!triton.length)
        return g_strdup_printf("[%s]", our_list);
    return g_strdup_printf(_("[%s] (Triton: [%s])"), our_list, triton_list);
}

static void add_runs_as_text(SsText *text, const char *label, SsNumbers ours, SsNumbers triton)
{
    g_autofree char *runs = ss_describe_runs(ours, triton);
    ss_text_add(text, SS_STYLE_DIM, "  %s ", label);
    ss_text_add(text, SS_STYLE_PLAIN, "%s", runs);
}

static void add_value_as_text(SsText *text, const SsValue *value)
{
    const SsFact *fact = &value->fact;
    ss_text_add(text, SS_STYLE_DIM, "%*u  ", LINE_WIDTH, value->line);
    ss_text_add(text, SS_STYLE_BOLD, "%s", value->name);
    g_autofree char *expression = ss_formula_to_string(fact->expression);
    ss_text_add_line(text, SS_STYLE_PLAIN, " = %s", expression ? expression : value->type);
    if (value->layout) {
        ss_text_add(text, SS_STYLE_DIM, "%*s    %s ", LINE_WIDTH, "", _("layout"));
        ss_text_add_line(text, SS_STYLE_PLAIN, "%s", value->layout);
    }
    if (!fact->kind)
        return;
    ss_text_add(text, SS_STYLE_PLAIN, "%*s  ", LINE_WIDTH, "");
    if (fact->axes.length && fact->kind != SS_FACT_MASK) {
        g_autofree char *strides = ss_format_axes(fact->axes, G_STRUCT_OFFSET(SsAxis, stride), "?");
        ss_text_add(text, SS_STYLE_DIM, "  %s ", _("strides"));
        ss_text_add(text, SS_STYLE_PLAIN, "%s", strides);
    }
    add_runs_as_text(text, _("contiguity"), fact->runs.contiguity, fact->triton_runs.contiguity);
    add_runs_as_text(text, _("divisibility"), fact->runs.divisibility, fact->triton_runs.divisibility);
    add_runs_as_text(text, _("constancy"), fact->runs.constancy, fact->triton_runs.constancy);
    ss_text_end_line(text);
}

char *ss_facts_text(SsFileFacts facts, SsStrings assumptions, gboolean coloured)
{
    SsText text = {g_string_new(NULL), coloured};
    ss_text_add_assumptions(&text, assumptions);
    SS_EACH (section, facts) {
        if (facts.length > 1)
            ss_text_add_line(&text, SS_STYLE_NOTE, _("section %u"), section->section);
        SS_EACH (value, section->snapshot->values)
            if (value->fact.kind != SS_FACT_NONE || value->layout)
                add_value_as_text(&text, value);
    }
    return g_string_free(text.out, FALSE);
}

static void add_numbers_as_json(JsonBuilder *json, const char *name, SsNumbers numbers)
{
    ss_json_begin_array(json, name);
    SS_EACH (number, numbers)
        ss_json_integer(json, NULL, *number);
    json_builder_end_array(json);
}

static void add_triton_runs_as_json(JsonBuilder *json, const SsRuns *runs)
{
    if (!runs->contiguity.length && !runs->divisibility.length && !runs->constancy.length)
        return;
    ss_json_begin_object(json, "triton");
    if (runs->contiguity.length)
        add_numbers_as_json(json, "contiguity", runs->contiguity);
    if (runs->divisibility.length)
        add_numbers_as_json(json, "divisibility", runs->divisibility);
    if (runs->constancy.length)
        add_numbers_as_json(json, "constancy", runs->constancy);
    json_builder_end_object(json);
}

static void add_value_as_json(JsonBuilder *json, guint section, const SsValue *value)
{
    const SsFact *fact = &value->fact;
    ss_json_begin_object(json, NULL);
    ss_json_integer(json, "section", section);
    ss_json_integer(json, "line", value->line);
    ss_json_string(json, "name", value->name);
    ss_json_formula(json, "expression", fact->expression);
    ss_json_begin_array(json, "strides");
    SS_EACH (axis, fact->axes)
        ss_json_formula(json, NULL, axis->stride);
    /* A scalar is the same on every lane. */
    if (fact->axes.length == 0)
        ss_json_string(json, NULL, "0");
    json_builder_end_array(json);
    add_numbers_as_json(json, "contiguity", fact->runs.contiguity);
    add_numbers_as_json(json, "divisibility", fact->runs.divisibility);
    add_numbers_as_json(json, "constancy", fact->runs.constancy);
    add_triton_runs_as_json(json, &fact->triton_runs);
    ss_json_formula(json, "constant", fact->constant);
    if (value->layout)
        ss_json_string(json, "layout", value->layout);
    json_builder_end_object(json);
}

char *ss_facts_json(SsFileFacts facts, SsStrings assumptions)
{
    g_autoptr(JsonBuilder) json = json_builder_new();
    ss_json_begin_object(json, NULL);
    ss_json_integer(json, "version", 1);
    ss_json_strings(json, "assumptions", assumptions);
    ss_json_begin_array(json, "values");
    SS_EACH (section, facts)
        SS_EACH (value, section->snapshot->values)
            if (value->fact.kind != SS_FACT_NONE || value->layout)
                add_value_as_json(json, section->section, value);
    json_builder_end_array(json);
    json_builder_end_object(json);
    return ss_json_finish(json);
}
