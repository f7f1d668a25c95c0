#include "model/decode.h"

#include <glib/gi18n.h>
#include <sys/mman.h>

#include "base/error.h"

enum {
    MAX_JSON_NESTING = 200,
    HUGE_PAGE_SIZE = 2 << 20,
    READ_SIZE = 64 * 1024,
};

#define BYTECODE_MAGIC "ML\xefR"
#define UNNAMED_JSON "<data>:" /* what JSON-GLib puts before the line and column of an error */
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

gboolean ss_input_is_bytecode(const void *data, gsize size)
{
    return size >= strlen(BYTECODE_MAGIC) && memcmp(data, BYTECODE_MAGIC, strlen(BYTECODE_MAGIC)) == 0;
}

static gboolean check_size(goffset size, GError **error)
{
    if (size <= SS_MAX_INPUT_BYTES)
        return TRUE;
    g_set_error(error, SS_ERROR, SS_ERROR_INPUT, _("the file is larger than the limit of %d MB"),
                SS_MAX_INPUT_BYTES >> 20);
    return FALSE;
}

/* 0 if it is not known. */
static goffset size_of(GInputStream *stream)
{
    if (!G_IS_FILE_INPUT_STREAM(stream))
        return 0;
    g_autoptr(GFileInfo) info = g_file_input_stream_query_info(G_FILE_INPUT_STREAM(stream),
                                                               G_FILE_ATTRIBUTE_STANDARD_SIZE, NULL, NULL);
    return info ? (goffset)g_file_info_get_attribute_uint64(info, G_FILE_ATTRIBUTE_STANDARD_SIZE) : 0;
}

/* Filling a large buffer otherwise spends as long on page faults as on reading. */
static void prefer_huge_pages(GString *buffer)
{
    gsize slack = HUGE_PAGE_SIZE - (guintptr)buffer->str % HUGE_PAGE_SIZE;
    if (buffer->allocated_len > slack + HUGE_PAGE_SIZE)
        madvise(buffer->str + slack, buffer->allocated_len - slack, MADV_HUGEPAGE);
}

GString *ss_input_read_bytes(GInputStream *stream, GCancellable *cancellable, GError **error)
{
    goffset expected = size_of(stream);
    if (!check_size(expected, error))
        return NULL;
    g_autoptr(GString) bytes = g_string_sized_new(expected + READ_SIZE);
    prefer_huge_pages(bytes);
    for (gssize got = 1; got > 0;) {
        gsize start = bytes->len;
        g_string_set_size(bytes, start + READ_SIZE);
        got = g_input_stream_read(stream, bytes->str + start, READ_SIZE, cancellable, error);
        if (got < 0)
            return NULL;
        g_string_truncate(bytes, start + got);
        if (!check_size((goffset)bytes->len, error))
            return NULL;
        if (memchr(bytes->str + start, '\0', got) && !ss_input_is_bytecode(bytes->str, bytes->len))
            break;
    }
    return g_steal_pointer(&bytes);
}

/* GLib validates a byte at a time, which is most of the cost of opening a large log. */
static gsize ascii_length(const char *text, gsize size)
{
    gsize length = 0;
    for (guint64 words[4]; length + sizeof words <= size; length += sizeof words) {
        memcpy(words, text + length, sizeof words);
        if ((words[0] | words[1] | words[2] | words[3]) & G_GUINT64_CONSTANT(0x8080808080808080))
            break;
    }
    return length;
}

char *ss_input_decode(GString **bytes, GError **error)
{
    GString *text = *bytes;
    if (text->len == 0 || strlen(text->str) < text->len) {
        g_set_error_literal(error, SS_ERROR, SS_ERROR_INPUT,
                            text->len ? _("this is a binary or UTF-16 file, not UTF-8 text")
                                      : _("the file is empty"));
        return NULL;
    }
    if (strncmp(text->str, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        g_string_erase(text, 0, strlen(BYTE_ORDER_MARK));
    if (!g_utf8_validate(text->str + ascii_length(text->str, text->len), -1, NULL))
        return g_utf8_make_valid(text->str, (gssize)text->len);
    return g_string_free(g_steal_pointer(bytes), FALSE);
}

char *ss_input_read_file(GFile *file, GCancellable *cancellable, GError **error)
{
    g_autoptr(GFileInputStream) stream = g_file_read(file, cancellable, error);
    g_autoptr(GString) bytes =
        stream ? ss_input_read_bytes(G_INPUT_STREAM(stream), cancellable, error) : NULL;
    return bytes ? ss_input_decode(&bytes, error) : NULL;
}

char *ss_input_read_path(const char *path, GError **error)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return ss_input_read_file(file, NULL, error);
}

gboolean ss_json_is_too_deep(const char *json)
{
    gboolean in_string = FALSE;
    for (int depth = 0; *json; json++) {
        if (in_string && *json == '\\' && json[1])
            json++;
        else if (*json == '"')
            in_string = !in_string;
        else if (!in_string)
            depth += (*json == '[' || *json == '{') - (depth > 0 && (*json == ']' || *json == '}'));
        if (depth > MAX_JSON_NESTING)
            return TRUE;
    }
    return FALSE;
}

JsonNode *ss_input_parse_json(const char *text, GError **error)
{
    if (ss_json_is_too_deep(text)) {
        g_set_error(error, SS_ERROR, SS_ERROR_INPUT, _("brackets are nested deeper than the limit of %d"),
                    MAX_JSON_NESTING);
        return NULL;
    }
    g_autoptr(GError) cause = NULL;
    JsonNode *root = json_from_string(text, &cause);
    if (!root) {
        const char *why = cause ? cause->message : _("the file is empty");
        g_set_error(error, SS_ERROR, SS_ERROR_INPUT, _("this is not JSON: %s"),
                    why + (g_str_has_prefix(why, UNNAMED_JSON) ? strlen(UNNAMED_JSON) : 0));
    }
    return root;
}
