/* A rule of SARIF for each row of the table of remarks. */
#include "present/report-sarif-parts.h"

/* Each {name} becomes NAME, as in a manual page. */
static void add_general_sentence(GString *out, const char *sentence)
{
    gboolean is_name = FALSE;
    for (const char *at = sentence; *at; at++) {
        if (*at == '{' || *at == '}')
            is_name = *at == '{';
        else
            g_string_append_c(out, is_name ? g_ascii_toupper(*at) : *at);
    }
}

static void add_meaning(GString *out, const SsCodeInfo *info)
{
    if (info->message)
        add_general_sentence(out, info->message);
    else if (info->title)
        g_string_append_printf(out, "The access does not meet the condition \"%s\".", info->title);
    else
        g_string_append(out, "The access is no full-size block op, or is worse than in the baseline.");
}

static void add_hint(GString *out, const char *preface, const char *hint)
{
    if (!hint)
        return;
    g_string_append_printf(out, "\n- %s", preface);
    add_general_sentence(out, hint);
}

static char *help_of(const SsCodeInfo *info, const char *meaning)
{
    g_autoptr(GString) hints = g_string_new(NULL);
    for (const char *const *hint = info->hints; hint && *hint; hint++)
        add_hint(hints, "", *hint);
    add_hint(hints, "", info->hint);
    add_hint(hints, "", info->plain_hint);
    add_hint(hints, "For a kernel of TorchInductor: ", info->inductor_hint);
    const char *ending = info->kind == SS_REMARK_FAILURE
                             ? "This is a fault of the kernel, and cannot be accepted."
                             : "If it is meant, `stridescope-cli accept` records that with your reason.";
    return g_strdup_printf("%s%s%s\n\n%s", meaning, hints->len ? "\n\nWhat can help:\n" : "", hints->str,
                           ending);
}

/* "MaskUnion" */
static char *pascal_case(const char *code)
{
    GString *name = g_string_new(NULL);
    for (const char *at = code; *at; at++)
        if (*at != '-')
            g_string_append_c(name, at == code || at[-1] == '-' ? g_ascii_toupper(*at) : *at);
    return g_string_free(name, FALSE);
}

static void add_text(JsonBuilder *json, const char *name, const char *text, gboolean is_markdown)
{
    ss_json_begin_object(json, name);
    ss_json_string(json, "text", text);
    if (is_markdown)
        ss_json_string(json, "markdown", text);
    json_builder_end_object(json);
}

void ss_sarif_add_rule(JsonBuilder *json, SsRemarkCode code)
{
    const SsCodeInfo *info = &ss_codes[code];
    gboolean is_fault = info->kind == SS_REMARK_FAILURE;
    g_autoptr(GString) meaning = g_string_new(NULL);
    add_meaning(meaning, info);
    g_autofree char *name = pascal_case(info->name);
    g_autofree char *words = g_strdelimit(g_strdup(info->name), "-", ' ');
    g_autofree char *title = g_strdup_printf("%s: %s", is_fault ? "Fault" : "Missed block op", words);
    g_autofree char *help = help_of(info, meaning->str);
    ss_json_begin_object(json, NULL);
    ss_json_string(json, "id", info->name);
    ss_json_string(json, "name", name);
    add_text(json, "shortDescription", title, FALSE);
    add_text(json, "fullDescription", meaning->str, FALSE);
    add_text(json, "help", help, TRUE);
    ss_json_begin_object(json, "defaultConfiguration");
    ss_json_string(json, "level", is_fault ? "error" : "warning");
    json_builder_end_object(json);
    ss_json_begin_object(json, "properties");
    ss_json_strings(json, "tags", (SsStrings){(const char *[]){is_fault ? "correctness" : "performance"}, 1});
    json_builder_end_object(json);
    json_builder_end_object(json);
}
