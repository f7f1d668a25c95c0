#include "ui/overview/row-list.h"

guint ss_filter_count(SsFilter filter, const SsCounts *counts)
{
    const guint numbers[] = {
        [SS_FILTER_ALL] = 1,
        [SS_FILTER_FAULTS] = counts->faults,
        [SS_FILTER_RED] = counts->lights[SS_RED],
        [SS_FILTER_AMBER] = counts->lights[SS_AMBER],
        [SS_FILTER_GREEN] = counts->lights[SS_GREEN],
        [SS_FILTER_ACCEPTED] = counts->accepted,
        [SS_FILTER_PROBLEMS] = counts->problems,
    };
    return numbers[filter];
}

G_DEFINE_FINAL_TYPE(SsRowItem, ss_row_item, G_TYPE_OBJECT)

static void ss_row_item_finalize(GObject *object)
{
    ss_overview_unref(SS_ROW_ITEM(object)->overview);
    G_OBJECT_CLASS(ss_row_item_parent_class)->finalize(object);
}

static void ss_row_item_class_init(SsRowItemClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ss_row_item_finalize;
}

static void ss_row_item_init(G_GNUC_UNUSED SsRowItem *self)
{
}

struct _SsRowList {
    GObject parent_instance;
    GHashTable *items; /* by the key of their row */
    GPtrArray *lines;  /* of those, the ones on show */
    GPtrArray *tokens; /* for each position that has been asked for */
    SsOverview *overview;
};

static GType get_item_type(G_GNUC_UNUSED GListModel *model)
{
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model)
{
    return SS_ROW_LIST(model)->lines->len;
}

static void *get_item(GListModel *model, guint position)
{
    SsRowList *self = SS_ROW_LIST(model);
    if (position >= self->lines->len)
        return NULL;
    while (self->tokens->len <= position)
        g_ptr_array_add(self->tokens, g_object_new(G_TYPE_OBJECT, NULL));
    return g_object_ref(self->tokens->pdata[position]);
}

static void list_model_init(GListModelInterface *interface)
{
    interface->get_item_type = get_item_type;
    interface->get_n_items = get_n_items;
    interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(SsRowList, ss_row_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

static SsRowItem *item_for(SsRowList *self, const SsOverviewRow *row)
{
    static guint stamps;
    SsRowItem *item = g_hash_table_lookup(self->items, row->key);
    if (!item) {
        item = g_object_new(ss_row_item_get_type(), NULL);
        g_hash_table_insert(self->items, g_strdup(row->key), item);
    }
    if (item->overview != self->overview) {
        g_clear_pointer(&item->overview, ss_overview_unref);
        item->overview = ss_overview_ref(self->overview);
    }
    item->row = item->lead = row;
    item->stamp = ++stamps;
    return item;
}

static gboolean passes(const SsOverviewRow *child, const SsRowQuery *query)
{
    return ss_filter_count(query->filter, &child->counts) &&
           (!query->words[0] || ss_row_has_words(child, query->words));
}

/* NULL if none of its children passes. */
static SsRowItem *parent_item(SsRowList *self, const SsOverviewRow *row, const SsRowQuery *query)
{
    const SsOverviewRow *worst = NULL;
    guint passing = 0;
    SS_EACH (child, row->children) {
        if (!passes(*child, query))
            continue;
        passing++;
        if (!worst || ss_row_compare(*child, worst) < 0)
            worst = *child;
    }
    if (!worst)
        return NULL;
    SsRowItem *item = item_for(self, row);
    gboolean is_narrowed = passing < row->children.length;
    if (is_narrowed)
        item->lead = worst;
    item->can_open = row->children.length > 1;
    /* A search for a hash shows the specialisation that it has found. */
    gboolean opens_itself = is_narrowed && query->words[0] && item->fold == SS_FOLD_UNTOUCHED;
    item->is_open = item->can_open && (item->fold == SS_FOLD_OPENED || opens_itself);
    return item;
}

typedef struct {
    GtkSorter *sorter; /* NULL if no column is chosen */
    SsFilter filter;
} Order;

/* Under a filter, the row with most of what is asked for is the worst. */
static int compare_by_filter(const SsOverviewRow *a, const SsOverviewRow *b, SsFilter filter)
{
    if (filter == SS_FILTER_ALL)
        return 0;
    if (a->kernels != b->kernels)
        return a->kernels > b->kernels ? -1 : 1;
    guint first = ss_filter_count(filter, &a->counts);
    guint second = ss_filter_count(filter, &b->counts);
    return (first < second) - (first > second);
}

static int compare_items(const void *first, const void *second, void *data)
{
    const Order *by = data;
    SsRowItem *a = *(SsRowItem *const *)first;
    SsRowItem *b = *(SsRowItem *const *)second;
    int order = by->sorter ? (int)gtk_sorter_compare(by->sorter, a, b) : 0;
    if (order == 0)
        order = compare_by_filter(a->row, b->row, by->filter);
    return order ? order : ss_row_compare(a->row, b->row);
}

static void sort_items(GPtrArray *items, const SsRowQuery *query)
{
    gboolean is_chosen = gtk_sorter_get_order(query->sorter) != GTK_SORTER_ORDER_NONE;
    g_ptr_array_sort_with_data(items, compare_items,
                               &(Order){is_chosen ? query->sorter : NULL, query->filter});
}

static void add_children(SsRowList *self, const SsOverviewRow *row, const SsRowQuery *query, GPtrArray *lines)
{
    g_autoptr(GPtrArray) children = g_ptr_array_new();
    SS_EACH (child, row->children) {
        if (!passes(*child, query))
            continue;
        SsRowItem *item = item_for(self, *child);
        item->is_child = TRUE;
        g_ptr_array_add(children, item);
    }
    sort_items(children, query);
    g_ptr_array_extend(lines, children, NULL, NULL);
}

static void take_lines(SsRowList *self, GPtrArray *lines)
{
    g_autoptr(GPtrArray) old = self->lines;
    self->lines = lines;
    guint common = MIN(old->len, lines->len);
    if (old->len != lines->len)
        g_list_model_items_changed(G_LIST_MODEL(self), common, old->len - common, lines->len - common);
}

static gboolean is_outdated(G_GNUC_UNUSED void *key, void *item, void *overview)
{
    return SS_ROW_ITEM(item)->overview != overview;
}

void ss_row_list_fill(SsRowList *self, SsOverview *overview, SsOverviewRows rows, const SsRowQuery *query)
{
    g_autoptr(SsOverview) earlier = self->overview;
    self->overview = ss_overview_ref(overview);
    g_autoptr(GPtrArray) parents = g_ptr_array_sized_new(rows.length);
    SS_EACH (row, rows) {
        SsRowItem *item = parent_item(self, *row, query);
        if (item)
            g_ptr_array_add(parents, item);
    }
    sort_items(parents, query);
    GPtrArray *lines = g_ptr_array_sized_new(parents->len);
    for (guint i = 0; i < parents->len; i++) {
        SsRowItem *item = parents->pdata[i];
        g_ptr_array_add(lines, item);
        if (item->is_open)
            add_children(self, item->row, query, lines);
    }
    take_lines(self, lines);
    if (earlier != overview)
        g_hash_table_foreach_remove(self->items, is_outdated, overview);
}

SsRowItem *ss_row_list_item(SsRowList *self, guint position)
{
    return position < self->lines->len ? self->lines->pdata[position] : NULL;
}

guint ss_row_list_position(SsRowList *self, const SsRowItem *item)
{
    guint position = 0;
    return g_ptr_array_find(self->lines, item, &position) ? position : GTK_INVALID_LIST_POSITION;
}

static void ss_row_list_finalize(GObject *object)
{
    SsRowList *self = SS_ROW_LIST(object);
    g_ptr_array_unref(self->lines);
    g_ptr_array_unref(self->tokens);
    g_hash_table_unref(self->items);
    g_clear_pointer(&self->overview, ss_overview_unref);
    G_OBJECT_CLASS(ss_row_list_parent_class)->finalize(object);
}

static void ss_row_list_class_init(SsRowListClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ss_row_list_finalize;
}

static void ss_row_list_init(SsRowList *self)
{
    self->items = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    self->lines = g_ptr_array_new();
    self->tokens = g_ptr_array_new_with_free_func(g_object_unref);
}
