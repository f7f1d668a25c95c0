/* Which files the output may replace: never an input, and no earlier result after a failure. */
#include <glib/gi18n.h>
#include <sys/stat.h>

#include "cli.h"
#include "input/source.h"

void ss_cli_protect(SsCli *cli, const char *path)
{
    if (path)
        SS_APPEND(cli->arena, cli->inputs,
                  ss_arena_strdup(cli->arena, g_str_equal(path, "-") ? "/dev/stdin" : path));
}

void ss_cli_protect_entry(SsCli *cli, const SsCacheEntry *entry, gboolean all_stages)
{
    if (!entry)
        return;
    ss_cli_protect(cli, entry->metadata);
    SS_EACH (stage, entry->stages)
        if (all_stages || !stage->is_mlir)
            ss_cli_protect(cli, stage->path);
}

static void protect_source(SsCli *cli, const char *ir_path, SsSource source, GHashTable *seen)
{
    if (!source.file || !g_hash_table_add(seen, (char *)source.file))
        return;
    g_autofree char *path = ss_source_find(ir_path, source.file);
    ss_cli_protect(cli, path);
}

void ss_cli_protect_sources(SsCli *cli, const char *ir_path, const SsTrace *trace)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    SS_EACH (access, trace->accesses) {
        protect_source(cli, ir_path, access->place.source, seen);
        SS_EACH (call, access->calls)
            protect_source(cli, ir_path, *call, seen);
        SS_EACH (remark, access->remarks)
            protect_source(cli, ir_path, remark->cause.source, seen);
    }
}

/* A pipe, a device or an empty file has nothing to lose. */
static gboolean has_content(const char *path, struct stat *status)
{
    return path && stat(path, status) == 0 && S_ISREG(status->st_mode) && status->st_size > 0;
}

gboolean ss_cli_spares_inputs(SsCli *cli, const char *output)
{
    struct stat written;
    if (!has_content(output, &written))
        return TRUE;
    SS_EACH (input, cli->inputs) {
        struct stat read;
        if (stat(*input, &read) == 0 && read.st_dev == written.st_dev && read.st_ino == written.st_ino)
            return ss_cli_fail_usage(cli, _("writing to %s would destroy the input %s"), output, *input);
    }
    return TRUE;
}

gboolean ss_cli_may_write_output(SsCli *cli)
{
    ss_cli_fail_on_lost_engine(cli);
    if (!ss_cli_spares_inputs(cli, cli->output))
        return FALSE;
    struct stat earlier;
    if (cli->status < SS_EXIT_BAD_INPUT || !has_content(cli->output, &earlier))
        return TRUE;
    ss_cli_note(_("%s is left as it was, since this run is incomplete"), cli->output);
    return FALSE;
}
