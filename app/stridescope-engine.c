/* The worker process that holds MLIR. */
#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "engine/server/server.h"

int main(void)
{
    /* Numbers in IR must not follow the locale. */
    setlocale(LC_MESSAGES, "");
    bindtextdomain(GETTEXT_PACKAGE, SS_LOCALE_DIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    return ss_channel_serve(ss_engine_answer);
}
