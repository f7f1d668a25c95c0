#include "present/comparison.h"

#include "base/json.h"
#include "model/catalogue.h"
#include "model/spelling.h"

static const char *const side_names[] = {"first", "second", [SS_NEITHER_SIDE] = NULL};
static const char *const departure_kind_names[] = {"op", "argument", "access"};

static void add_place(JsonBuilder *json, const SsPlace *place)
{
    ss_json_integer(json, "line", place->line);
    ss_json_string(json, "op", place->name);
    if (!place->source.file) {
        ss_json_null(json, "source");
        return;
    }
    ss_json_begin_object(json, "source");
    ss_json_string(json, "file", place->source.file);
    ss_json_integer(json, "line", place->source.line);
    json_builder_end_object(json);
}

static void add_departure(JsonBuilder *json, const SsDeparture *departure)
{
    if (!departure) {
        ss_json_null(json, "departure");
        return;
    }
    const SsRemark *remark = departure->remark;
    const SsValue *value = departure->values[departure->side];
    ss_json_begin_object(json, "departure");
    ss_json_string(json, "side", side_names[departure->side]);
    ss_json_string(json, "kind", departure_kind_names[departure->kind]);
    add_place(json, &departure->ops[departure->side]->place);
    ss_json_string(json, "value", value ? value->name : NULL);
    ss_json_formula(json, "expression", value ? value->fact.expression : NULL);
    g_autofree char *message = remark ? ss_remark_message(remark, SS_UNTRANSLATED) : NULL;
    g_autofree char *hint = remark ? ss_remark_hint(remark, SS_UNTRANSLATED) : NULL;
    ss_json_string(json, "code", remark ? ss_code_name(remark->code) : NULL);
    ss_json_string(json, "message", message);
    ss_json_string(json, "hint", hint);
    json_builder_end_object(json);
}

static void add_access(JsonBuilder *json, const char *side, const SsAccess *access)
{
    if (!access) {
        ss_json_null(json, side);
        return;
    }
    ss_json_begin_object(json, side);
    ss_json_string(json, "id", access->id);
    ss_json_string(json, "name", access->name);
    add_place(json, &access->place);
    json_builder_end_object(json);
}

static void add_pair(JsonBuilder *json, const SsAccessPair *pair)
{
    ss_json_begin_object(json, NULL);
    for (guint side = 0; side < 2; side++)
        add_access(json, side_names[side], pair->accesses[side]);
    ss_json_boolean(json, "same", !pair->differs);
    ss_json_string(json, "slower", side_names[pair->worse]);
    ss_json_begin_array(json, "differences");
    SS_EACH (aspect, pair->aspects) {
        if (!aspect->differs)
            continue;
        ss_json_begin_object(json, NULL);
        ss_json_string(json, "name", aspect->name);
        for (guint side = 0; side < 2; side++)
            ss_json_string(json, side_names[side], aspect->texts[side]);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    add_departure(json, pair->departure);
    json_builder_end_object(json);
}

char *ss_comparison_json(const SsComparison *comparison)
{
    g_autoptr(JsonBuilder) json = json_builder_new();
    ss_json_begin_object(json, NULL);
    ss_json_integer(json, "version", 1);
    for (guint side = 0; side < 2; side++) {
        ss_json_begin_object(json, side_names[side]);
        ss_json_string(json, "path", comparison->sides[side]->job.path);
        ss_json_strings(json, "assumptions", comparison->sides[side]->job.assumptions);
        json_builder_end_object(json);
    }
    ss_json_boolean(json, "same", comparison->differing == 0);
    ss_json_string(json, "slower", side_names[comparison->worse]);
    add_departure(json, comparison->first_departure ? comparison->first_departure->departure : NULL);
    ss_json_begin_array(json, "renamed");
    SS_EACH (renaming, comparison->renamings) {
        ss_json_begin_object(json, NULL);
        for (guint side = 0; side < 2; side++)
            ss_json_string(json, side_names[side], renaming->names[side]);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    ss_json_begin_array(json, "pairs");
    SS_EACH (pair, comparison->pairs)
        add_pair(json, pair);
    json_builder_end_array(json);
    json_builder_end_object(json);
    return ss_json_finish(json);
}
