/* What every page has: its head and foot, the headline, and the key to the colours. */
#include "config.h"

#include "present/html/page.h"

#include <glib/gi18n.h>

#include "html-resource.h"

static const char *resource_text(SsPage *page, const char *name)
{
    const char *path = ss_arena_printf(page->arena, "/io/github/stridescope/Stridescope/html/%s", name);
    GBytes *bytes = g_resource_lookup_data(ss_html_get_resource(), path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    return g_bytes_get_data(ss_arena_adopt(page->arena, bytes, (GDestroyNotify)g_bytes_unref), NULL);
}

/* The policy lets the page fetch nothing, and run no script but its own. */
void ss_page_begin(SsPage *page, const char *title)
{
    const char *script = resource_text(page, "review.js");
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[32];
    gsize digest_size = sizeof digest;
    g_checksum_update(checksum, (const guchar *)script, -1);
    g_checksum_get_digest(checksum, digest, &digest_size);
    g_autofree char *hash = g_base64_encode(digest, digest_size);
    ss_page_add(page,
                "<!DOCTYPE html>\n<html lang='%s'>\n<head>\n<meta charset='utf-8'>\n"
                "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
                "<meta name='generator' content='Stridescope " SS_VERSION "'>\n"
                "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; "
                "style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n<title>%s</title>\n<style>\n",
                /* Translators: the code of your language, as HTML's `lang` attribute takes it. */
                C_("language", "en"), hash, title);
    ss_page_add_palette(page);
    g_string_append(page->out, resource_text(page, "review.css"));
    ss_page_add(page, "</style>\n</head>\n<body>\n");
}

char *ss_page_finish(SsPage *page)
{
    ss_page_add(page, "<footer>%s</footer>\n</main>\n",
                _("Made by Stridescope. No kernel on this page was timed."));
    g_string_append_printf(page->out, "<script>%s</script>\n</body>\n</html>\n",
                           resource_text(page, "review.js"));
    return g_string_free(g_steal_pointer(&page->out), FALSE);
}

void ss_page_add_headline(SsPage *page, const SsSummary *summary)
{
    const char *headline = ss_summary_headline(page->arena, summary);
    g_autofree char *totals = ss_summary_format(summary);
    ss_page_add(page, "<p class='headline'>%s</p>\n", headline ? headline : totals);
    if (headline)
        ss_page_add(page, "<p class='totals'>%s</p>\n", totals);
}

static void add_light(SsPage *page, SsLight light, const char *name, const char *meaning)
{
    SsBadge badge = ss_light_badge(light);
    ss_page_add(page, "<li>");
    ss_page_add_badge(page, badge);
    ss_page_add(page, "<b class='state %s'>%s</b> %s</li>", ss_ink_name(badge.ink), name, meaning);
}

void ss_page_add_key(SsPage *page, gboolean is_for_tma, const char *compiler)
{
    ss_page_add(page, "<ul class='key'>");
    add_light(page, SS_GREEN, _("green"),
              is_for_tma ? _("a TMA copy as written") : _("a full-size block op as written"));
    add_light(page, SS_AMBER, _("amber"),
              is_for_tma ? _("may be legal, but no TMA copy")
                         : _("may be legal, but no block op or a small one"));
    add_light(page, SS_RED, _("red"), _("the hardware cannot, or a fault"));
    if (compiler)
        /* Translators: %s is a compiler and its version. */
        ss_page_add(page, "<li>%s</li>",
                    ss_arena_printf(page->arena, _("Predictions are for %s."), compiler));
    ss_page_add(page, "</ul>\n");
}

const char *ss_predicted_compiler(const SsTrace *trace)
{
    SS_EACH (access, trace->accesses)
        if (access->predicted.is_known)
            return access->predicted.compiler;
    return NULL;
}

void ss_page_add_assumptions(SsPage *page, SsStrings assumptions)
{
    if (assumptions.length == 0)
        return;
    ss_page_add(page, "<p class='remark doubt assumptions'><b>%s</b>", _("Everything here assumes:"));
    SS_EACH (assumption, assumptions)
        ss_page_add(page, " <code>%s</code>", *assumption);
    ss_page_add(page, "</p>\n");
}
