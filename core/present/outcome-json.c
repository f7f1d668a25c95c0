/* `check --format=json`. The man page has the format. */
#include "base/json.h"
#include "present/outcome.h"

static const char *const CHECK_STATUSES[] = {"same", "not-checked", "different"};
static const char *const LAUNCH_STATUSES[] = {"same", "different", "outside", "unfinished"};

static void add_numbers(JsonBuilder *json, const char *name, SsNumbers numbers)
{
    if (!numbers.length) {
        ss_json_null(json, name);
        return;
    }
    ss_json_begin_array(json, name);
    SS_EACH (number, numbers)
        ss_json_integer(json, NULL, *number);
    json_builder_end_array(json);
}

static void add_finding(JsonBuilder *json, const char *name, const SsFinding *finding)
{
    if (!finding->code) {
        ss_json_null(json, name);
        return;
    }
    ss_json_begin_object(json, name);
    ss_json_string(json, "code", finding->code);
    ss_json_string(json, "kernel", finding->is_after ? "after" : "before");
    ss_json_string(json, "op", finding->place.name);
    if (finding->place.line)
        ss_json_integer(json, "line", finding->place.line);
    else
        ss_json_null(json, "line");
    add_numbers(json, "program", finding->program);
    ss_json_string(json, "address", finding->address);
    ss_json_string(json, "message", finding->message);
    json_builder_end_object(json);
}

static void add_launch(JsonBuilder *json, const SsLaunchOutcome *launch)
{
    ss_json_begin_object(json, NULL);
    ss_json_string(json, "name", launch->name);
    ss_json_string(json, "status", LAUNCH_STATUSES[launch->status]);
    add_numbers(json, "grid", launch->grid);
    ss_json_begin_array(json, "arguments");
    SS_EACH (argument, launch->arguments) {
        ss_json_begin_object(json, NULL);
        ss_json_string(json, "name", argument->name);
        ss_json_string(json, "value", argument->value);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    ss_json_integer(json, "block_ops", launch->block_ops);
    ss_json_integer(json, "fallbacks", launch->fallbacks);
    add_finding(json, "finding", &launch->finding);
    json_builder_end_object(json);
}

static void add_kernel(JsonBuilder *json, guint section, const SsKernelOutcome *kernel)
{
    ss_json_begin_object(json, NULL);
    ss_json_integer(json, "section", section);
    ss_json_string(json, "function", kernel->name);
    ss_json_string(json, "status", CHECK_STATUSES[kernel->status]);
    add_finding(json, "finding", &kernel->finding);
    ss_json_integer(json, "launches_same", kernel->launches_same);
    ss_json_integer(json, "launches_set_aside", kernel->launches_set_aside);
    ss_json_begin_array(json, "launches");
    SS_EACH (launch, kernel->launches)
        add_launch(json, launch);
    json_builder_end_array(json);
    ss_json_begin_array(json, "notes");
    SS_EACH (note, kernel->notes)
        add_finding(json, NULL, note);
    json_builder_end_array(json);
    json_builder_end_object(json);
}

char *ss_check_json(const SsCheckReport *report)
{
    g_autoptr(JsonBuilder) json = json_builder_new();
    ss_json_begin_object(json, NULL);
    ss_json_integer(json, "version", 1);
    ss_json_strings(json, "assumptions", report->assumptions);
    ss_json_begin_array(json, "kernels");
    SS_EACH (section, report->sections)
        SS_EACH (kernel, section->outcome->kernels)
            add_kernel(json, section->section, kernel);
    json_builder_end_array(json);
    json_builder_end_object(json);
    return ss_json_finish(json);
}
