#include "generator.h"

#include "values.h"

enum { DEPTH = 3, MAX_NESTING = 3, SINK_SPACING = 1024 };

typedef struct {
    Generator generator;
    Shape shapes[2]; /* few, so that values meet again */
    Value sink;
    Values arguments;
    GString *callees;
    guint loads;
    guint blocks;
    guint nesting;
    guint statements_left;
    gboolean has_views;
} Kernel;

static void write_statements(Kernel *kernel);

static Kind random_pointer_kind(Kernel *kernel)
{
    Generator *generator = &kernel->generator;
    return !kernel->has_views || chance(generator, 20) ? POINTER
           : chance(generator, 50)                     ? BLOCK_POINTER
                                                       : DESCRIPTOR;
}

/* An atomic is never rewritten, and keeps a trace of every iteration. */
static void write_to_sink(Kernel *kernel, Value loaded)
{
    Writer *writer = kernel->generator.writer;
    int count = shape_count(loaded.shape);
    Shape flat = {1, {count}};
    Value lanes = write_op(writer, DATA, flat, "tt.reshape %s : %s -> %s", loaded.name,
                           type_of(writer, loaded), type_text(writer, DATA, flat));
    Value base = write_broadcast(writer, kernel->sink, flat);
    Value pointers =
        write_add_pointer(writer, base, write_range(writer, (int)kernel->loads++ * SINK_SPACING, count));
    write_op(writer, DATA, flat, "tt.atomic_rmw %s, relaxed, gpu, %s, %s : (%s, %s) -> %s",
             writer->element[0] == 'i' ? "add" : "fadd", pointers.name, lanes.name, type_of(writer, pointers),
             type_of(writer, lanes), type_of(writer, lanes));
}

static void write_pointer_access(Kernel *kernel, Value pointer, gboolean is_load)
{
    Generator *generator = &kernel->generator;
    Writer *writer = generator->writer;
    if (chance(generator, 8))
        pointer = random_rearrangement(generator, pointer);
    Values operands = {0};
    SS_APPEND(writer->arena, operands, pointer);
    if (!is_load)
        SS_APPEND(writer->arena, operands, random_value(generator, DATA, pointer.shape, 1));
    if (chance(generator, 75)) {
        SS_APPEND(writer->arena, operands,
                  pointer.tile && chance(generator, 75)
                      ? random_mask(generator, pointer.shape, pointer.tile, DEPTH - 1)
                      : random_value(generator, BOOLEAN, pointer.shape, DEPTH));
        if (is_load && chance(generator, 80))
            SS_APPEND(writer->arena, operands,
                      chance(generator, 80)
                          ? write_constant(writer, DATA, pointer.shape, chance(generator, 30))
                          : random_value(generator, DATA, pointer.shape, 1));
    }
    if (is_load)
        write_to_sink(kernel, write_op(writer, DATA, pointer.shape, "tt.load %s : %s",
                                       names_of(writer, operands), type_of(writer, pointer)));
    else
        write_line(writer, "tt.store %s : %s", names_of(writer, operands), type_of(writer, pointer));
}

static void write_block_access(Kernel *kernel, Value pointer, gboolean is_load)
{
    Generator *generator = &kernel->generator;
    Writer *writer = generator->writer;
    g_autoptr(GString) checked = g_string_new(NULL);
    for (guint axis = 0; axis < pointer.shape.rank; axis++)
        if (chance(generator, 75))
            g_string_append_printf(checked, "%s %u", checked->len ? "," : ":", axis);
    int padding = is_load && checked->len ? below(generator, writer->element[0] == 'i' ? 2 : 3) : 0;
    const char *attributes =
        ss_arena_printf(writer->arena, "{boundaryCheck = array<i32%s>%s}", checked->str,
                        padding ? ss_arena_printf(writer->arena, ", padding = %d : i32", padding) : "");
    if (is_load)
        write_to_sink(kernel, write_op(writer, DATA, pointer.shape, "tt.load %s %s : %s", pointer.name,
                                       attributes, type_of(writer, pointer)));
    else
        write_line(writer, "tt.store %s, %s %s : %s", pointer.name,
                   random_value(generator, DATA, pointer.shape, 1).name, attributes,
                   type_of(writer, pointer));
}

static void write_descriptor_access(Kernel *kernel, Value descriptor, gboolean is_load)
{
    Writer *writer = kernel->generator.writer;
    const char *offsets = random_block_offsets(&kernel->generator, descriptor.shape);
    const char *block = type_text(writer, DATA, descriptor.shape);
    if (is_load)
        write_to_sink(kernel, write_op(writer, DATA, descriptor.shape, "tt.descriptor_load %s[%s] : %s -> %s",
                                       descriptor.name, offsets, type_of(writer, descriptor), block));
    else
        write_line(writer, "tt.descriptor_store %s[%s], %s : %s, %s", descriptor.name, offsets,
                   random_value(&kernel->generator, DATA, descriptor.shape, 1).name,
                   type_of(writer, descriptor), block);
}

static void write_access_through(Kernel *kernel, Value pointer)
{
    gboolean is_load = chance(&kernel->generator, 65);
    (pointer.kind == POINTER      ? write_pointer_access
     : pointer.kind == DESCRIPTOR ? write_descriptor_access
                                  : write_block_access)(kernel, pointer, is_load);
}

static void write_access(Kernel *kernel)
{
    Generator *generator = &kernel->generator;
    Kind kind = random_pointer_kind(kernel);
    write_access_through(kernel, random_value(generator, kind, PICK(generator, kernel->shapes), DEPTH));
}

/* Values for a loop or a branch to carry. */
static Values choose_carried(Kernel *kernel, gboolean allows_block_pointers)
{
    static const Kind KINDS[] = {POINTER, POINTER, POINTER, POINTER, I32, I32, I32, I64, I8, BOOLEAN};
    Generator *generator = &kernel->generator;
    Values values = {0};
    for (int count = 1 + below(generator, 3); count > 0; count--) {
        Kind kind = PICK(generator, KINDS);
        Shape shape = PICK(generator, kernel->shapes);
        if (kind == POINTER)
            kind = random_pointer_kind(kernel);
        if (kind == BLOCK_POINTER && !allows_block_pointers)
            kind = POINTER;
        if (kind < BLOCK_POINTER && chance(generator, 25))
            shape = SCALAR;
        else if (kind < DATA && chance(generator, 50))
            shape = (Shape){1, {shape.sizes[below(generator, (int)shape.rank)]}};
        SS_APPEND(generator->writer->arena, values, random_value(generator, kind, shape, DEPTH));
    }
    return values;
}

/* New values of the same types. */
static Values like(Kernel *kernel, Values models)
{
    Writer *writer = kernel->generator.writer;
    Values values = {0};
    SS_EACH (model, models) {
        Value value = new_value(writer, model->kind, model->shape);
        value.tile = model->tile;
        SS_APPEND(writer->arena, values, value);
    }
    return values;
}

/* Brings values into scope, and mostly uses the pointers among them. */
static void receive(Kernel *kernel, Values values)
{
    SS_EACH (value, values)
        remember(&kernel->generator, *value);
    SS_EACH (value, values)
        if (value->kind >= POINTER && value->shape.rank && chance(&kernel->generator, 60))
            write_access_through(kernel, *value);
}

/* "%a = %x, %b = %y", or with no `initial` "%a: i32, %b: i64". */
static const char *bindings(Writer *writer, Values values, const Values *initial)
{
    const char *text = "";
    for (guint i = 0; i < values.length; i++)
        text = ss_arena_printf(writer->arena, "%s%s%s%s %s", text, i ? ", " : "", values.items[i].name,
                               initial ? " =" : ":",
                               initial ? initial->items[i].name : type_of(writer, values.items[i]));
    return text;
}

static const char *with_types(Writer *writer, Values values)
{
    return ss_arena_printf(writer->arena, "%s : %s", names_of(writer, values), types_of(writer, values));
}

/* Writes the statements of a region or a block, and returns what it makes of `given`. */
static Values write_body(Kernel *kernel, Values given)
{
    Generator *generator = &kernel->generator;
    guint scope = generator->scope.length;
    kernel->nesting++;
    receive(kernel, given);
    write_statements(kernel);
    Values updated = {0};
    SS_EACH (value, given) {
        /* What an inner loop made of it, or in a swap another carried value. */
        Value latest = *value;
        for (guint i = scope; i < generator->scope.length && value->kind != BLOCK_POINTER; i++) {
            const Value *other = &generator->scope.items[i];
            if (other->kind == value->kind && shape_equal(other->shape, value->shape) &&
                chance(generator, other->tile && other->tile == value->tile ? 60 : 10))
                latest = *other;
        }
        Value next = random_update(generator, latest);
        SS_APPEND(generator->writer->arena, updated, next);
        if (next.kind >= POINTER && next.shape.rank && chance(generator, 15))
            write_access_through(kernel, next);
    }
    kernel->nesting--;
    generator->scope.length = scope;
    return updated;
}

static void write_yielding_region(Kernel *kernel, Values given)
{
    Writer *writer = kernel->generator.writer;
    writer->depth++;
    write_line(writer, "scf.yield %s", with_types(writer, write_body(kernel, given)));
    writer->depth--;
}

/* Small enough that nested loops stay quick. */
static Value random_limit(Generator *generator, int step)
{
    Writer *writer = generator->writer;
    if (chance(generator, 30))
        return write_constant(writer, I32, SCALAR, below(generator, 4 * step + 1));
    Value limit = chance(generator, 70) ? PICK_FROM(generator, generator->sizes)
                                        : random_value(generator, I32, SCALAR, 2);
    if (step >= 16 && chance(generator, 50))
        return PICK_FROM(generator, generator->sizes);
    return write_binary(writer, chance(generator, 50) ? "minsi" : "remsi", limit,
                        write_constant(writer, I32, SCALAR, 4L * step));
}

static void write_for(Kernel *kernel)
{
    static const Kind OTHER_COUNTERS[] = {INDEX, INDEX, I64, I64, I16};
    static const int STEPS[] = {1, 1, 1, 2, 3, 8, 16, 32};
    Generator *generator = &kernel->generator;
    Writer *writer = generator->writer;
    Values initial = choose_carried(kernel, TRUE);
    int stride = PICK(generator, STEPS);
    Value bounds[3];
    bounds[0] = chance(generator, 70)
                    ? write_constant(writer, I32, SCALAR, chance(generator, 80) ? 0 : below(generator, 7) - 4)
                    : random_limit(generator, 1);
    bounds[1] = random_limit(generator, stride);
    bounds[2] = write_constant(writer, I32, SCALAR, stride);
    if (chance(generator, 12))
        bounds[2] = write_binary(writer, "maxsi", PICK_FROM(generator, generator->sizes), bounds[2]);
    Kind kind = chance(generator, 80) ? I32 : PICK(generator, OTHER_COUNTERS);
    for (gsize i = 0; i < G_N_ELEMENTS(bounds); i++)
        bounds[i] = random_conversion(generator, bounds[i], kind);
    gboolean is_unsigned = chance(generator, generator->wildness / 4);
    Value counter = new_value(writer, bounds[0].kind, SCALAR);
    Values carried = like(kernel, initial);
    Values results = like(kernel, initial);
    write_line(writer, "%s = scf.for %s%s = %s to %s step %s iter_args(%s) -> (%s) : %s {",
               names_of(writer, results), is_unsigned ? "unsigned " : "", counter.name, bounds[0].name,
               bounds[1].name, bounds[2].name, bindings(writer, carried, &initial), types_of(writer, carried),
               type_of(writer, counter));
    guint scope = generator->scope.length;
    remember(generator, random_conversion(generator, counter, I32));
    write_yielding_region(kernel, carried);
    generator->scope.length = scope;
    write_line(writer, "}");
    receive(kernel, results);
}

static void write_if(Kernel *kernel)
{
    Generator *generator = &kernel->generator;
    Writer *writer = generator->writer;
    Values given = choose_carried(kernel, TRUE);
    Value condition = random_value(generator, BOOLEAN, SCALAR, 2);
    Values results = like(kernel, given);
    write_line(writer, "%s = scf.if %s -> (%s) {", names_of(writer, results), condition.name,
               types_of(writer, results));
    write_yielding_region(kernel, given);
    write_line(writer, "} else {");
    write_yielding_region(kernel, given);
    write_line(writer, "}");
    receive(kernel, results);
}

/* An early return, or an scf.if with no results. */
static void write_condition(Kernel *kernel)
{
    Writer *writer = kernel->generator.writer;
    Value condition = random_value(&kernel->generator, BOOLEAN, SCALAR, 2);
    if (!kernel->nesting && chance(&kernel->generator, 50)) {
        guint label = kernel->blocks++;
        write_line(writer, "cf.cond_br %s, ^work%u, ^quit%u", condition.name, label, label);
        write_line(writer, "^quit%u:", label);
        write_line(writer, "tt.return");
        write_line(writer, "^work%u:", label);
        return;
    }
    write_line(writer, "scf.if %s {", condition.name);
    write_body(kernel, (Values){0});
    write_line(writer, "}");
}

/* The last of the values counts the iterations. */
static Values with_counter(Kernel *kernel, Values values)
{
    Writer *writer = kernel->generator.writer;
    SS_APPEND(writer->arena, values, write_constant(writer, I32, SCALAR, 0));
    return values;
}

static Values write_counted_body(Kernel *kernel, Values given)
{
    Writer *writer = kernel->generator.writer;
    Value counter = given.items[--given.length];
    guint scope = kernel->generator.scope.length;
    remember(&kernel->generator, counter);
    Values updated = write_body(kernel, given);
    kernel->generator.scope.length = scope;
    SS_APPEND(writer->arena, updated,
              write_binary(writer, "addi", counter, write_constant(writer, I32, SCALAR, 1)));
    return updated;
}

static void write_while(Kernel *kernel)
{
    Writer *writer = kernel->generator.writer;
    Values initial = with_counter(kernel, choose_carried(kernel, FALSE));
    Value limit = random_limit(&kernel->generator, 1);
    Values tested = like(kernel, initial);
    Values carried = like(kernel, initial);
    Values results = like(kernel, initial);
    const char *types = types_of(writer, initial);
    write_line(writer, "%s = scf.while (%s) : (%s) -> (%s) {", names_of(writer, results),
               bindings(writer, tested, &initial), types, types);
    writer->depth++;
    Value goes_on = write_compare(writer, "slt", tested.items[tested.length - 1], limit);
    if (chance(&kernel->generator, 20))
        tested = write_counted_body(kernel, tested);
    write_line(writer, "scf.condition(%s) %s", goes_on.name, with_types(writer, tested));
    write_line(writer, "} do {");
    write_line(writer, "^bb0(%s):", bindings(writer, carried, NULL));
    write_line(writer, "scf.yield %s", with_types(writer, write_counted_body(kernel, carried)));
    writer->depth--;
    write_line(writer, "}");
    receive(kernel, results);
}

static void write_branches(Kernel *kernel)
{
    Writer *writer = kernel->generator.writer;
    Values given = choose_carried(kernel, FALSE);
    Value condition = random_value(&kernel->generator, BOOLEAN, SCALAR, 2);
    guint label = kernel->blocks++;
    gboolean has_else = chance(&kernel->generator, 50);
    if (has_else)
        write_line(writer, "cf.cond_br %s, ^then%u, ^else%u", condition.name, label, label);
    else
        write_line(writer, "cf.cond_br %s, ^then%u, ^join%u(%s)", condition.name, label, label,
                   with_types(writer, given));
    for (int side = 0; side <= has_else; side++) {
        write_line(writer, "^%s%u:", side ? "else" : "then", label);
        write_line(writer, "cf.br ^join%u(%s)", label, with_types(writer, write_body(kernel, given)));
    }
    Values joined = like(kernel, given);
    write_line(writer, "^join%u(%s):", label, bindings(writer, joined, NULL));
    receive(kernel, joined);
}

static void write_branching_loop(Kernel *kernel)
{
    Writer *writer = kernel->generator.writer;
    Values initial = with_counter(kernel, choose_carried(kernel, FALSE));
    Value limit = random_limit(&kernel->generator, 1);
    Values carried = like(kernel, initial);
    guint label = kernel->blocks++;
    write_line(writer, "cf.br ^head%u(%s)", label, with_types(writer, initial));
    write_line(writer, "^head%u(%s):", label, bindings(writer, carried, NULL));
    write_line(writer, "cf.cond_br %s, ^body%u, ^exit%u",
               write_compare(writer, "slt", carried.items[carried.length - 1], limit).name, label, label);
    write_line(writer, "^body%u:", label);
    const char *next = with_types(writer, write_counted_body(kernel, carried));
    /* A `break`, or a `continue` with other values. */
    int ending = below(&kernel->generator, 4);
    if (ending < 2) {
        guint scope = kernel->generator.scope.length;
        Value goes_on = random_value(&kernel->generator, BOOLEAN, SCALAR, 2);
        kernel->generator.scope.length = scope;
        write_line(writer, "cf.cond_br %s, ^head%u(%s), ^%s%u", goes_on.name, label, next,
                   ending ? "rest" : "exit", label);
    }
    if (ending == 1) {
        write_line(writer, "^rest%u:", label);
        next = with_types(writer, write_counted_body(kernel, carried));
    }
    if (ending > 0)
        write_line(writer, "cf.br ^head%u(%s)", label, next);
    write_line(writer, "^exit%u:", label);
    receive(kernel, carried);
}

/* The callee takes the kernel's arguments too, under the same names. */
static void write_call(Kernel *kernel)
{
    Generator *generator = &kernel->generator;
    Writer *writer = generator->writer;
    Values given = choose_carried(kernel, FALSE);
    Values parameters = like(kernel, given);
    SS_EACH (parameter, parameters)
        parameter->tile = NULL;
    Values results = like(kernel, given);
    const char *callee = ss_arena_printf(writer->arena, "@helper%u", kernel->blocks++);
    const char *types = types_of(writer, given);
    write_line(writer, "%s = tt.call %s(%s, %s) : (%s, %s) -> (%s)", names_of(writer, results), callee,
               names_of(writer, kernel->arguments), names_of(writer, given),
               types_of(writer, kernel->arguments), types, types);

    GString *caller_text = writer->text;
    Values caller_scope = generator->scope;
    g_autoptr(GString) text = writer->text = g_string_new(NULL);
    generator->scope = (Values){0};
    write_line(writer, "tt.func private %s(%s, %s) -> (%s) attributes {noinline = %s} {", callee,
               bindings(writer, kernel->arguments, NULL), bindings(writer, parameters, NULL), types,
               chance(generator, 30) ? "true" : "false");
    write_line(writer, "tt.return %s", with_types(writer, write_body(kernel, parameters)));
    write_line(writer, "}");
    g_string_append(kernel->callees, text->str);
    writer->text = caller_text;
    generator->scope = caller_scope;
    receive(kernel, results);
}

static void write_assumption(Kernel *kernel)
{
    Generator *generator = &kernel->generator;
    Writer *writer = generator->writer;
    Value subject = chance(generator, 40) ? PICK_FROM(generator, generator->strides)
                                          : random_value(generator, I32, SCALAR, 1);
    gboolean is_multiple = chance(generator, 30);
    if (is_multiple)
        subject = write_binary(writer, "remsi", subject,
                               write_constant(writer, I32, SCALAR, 4 << below(generator, 3)));
    Value zero = write_constant(writer, I32, SCALAR, 0);
    Value claim = write_compare(writer,
                                is_multiple             ? "eq"
                                : chance(generator, 50) ? "sge"
                                                        : "sgt",
                                subject, zero);
    write_line(writer, "llvm.intr.assume %s : i1", claim.name);
}

static void write_statements(Kernel *kernel)
{
    static void (*const STATEMENTS[])(Kernel *) = {
        write_for,   write_for,  write_for,      write_for,           write_if, write_if, write_condition,
        write_while, write_call, write_branches, write_branching_loop};
    enum { STRUCTURED = 9 };
    Generator *generator = &kernel->generator;
    for (int odds = kernel->nesting ? 60 : 100; kernel->statements_left && chance(generator, odds);
         odds /= 2) {
        kernel->statements_left--;
        if (chance(generator, 8))
            write_assumption(kernel);
        if (kernel->nesting < MAX_NESTING && chance(generator, 50))
            STATEMENTS[below(generator, kernel->nesting ? STRUCTURED : G_N_ELEMENTS(STATEMENTS))](kernel);
        else
            write_access(kernel);
    }
}

static Value add_argument(Kernel *kernel, GString *signature, const char *name, Kind kind,
                          int aligned_percent)
{
    Value value = {.name = name, .kind = kind};
    SS_APPEND(kernel->generator.writer->arena, kernel->arguments, value);
    g_string_append_printf(
        signature, "%s%s: %s%s", signature->len ? ", " : "", name, type_of(kernel->generator.writer, value),
        chance(&kernel->generator, aligned_percent) ? " {tt.divisibility = 16 : i32}" : "");
    return value;
}

static void write_signature(Kernel *kernel)
{
    static const char *const POINTERS[] = {"%a", "%b"};
    static const char *const SIZES[] = {"%L", "%M", "%N"};
    static const char *const STRIDES[] = {"%lda", "%ldb"};
    Generator *generator = &kernel->generator;
    SsArena *arena = generator->writer->arena;
    g_autoptr(GString) signature = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(POINTERS); i++)
        SS_APPEND(arena, generator->pointers, add_argument(kernel, signature, POINTERS[i], POINTER, 75));
    kernel->sink = add_argument(kernel, signature, "%sink", POINTER, 100);
    generator->table = add_argument(kernel, signature, "%table", TABLE_POINTER, 100);
    for (gsize i = 0; i < G_N_ELEMENTS(SIZES); i++)
        SS_APPEND(arena, generator->sizes, add_argument(kernel, signature, SIZES[i], I32, 30));
    for (gsize i = 0; i < G_N_ELEMENTS(STRIDES); i++)
        SS_APPEND(arena, generator->strides, add_argument(kernel, signature, STRIDES[i], I32, 60));
    remember(generator, add_argument(kernel, signature, "%wide", I64, 50));
    remember(generator, add_argument(kernel, signature, "%flag", BOOLEAN, 0));
    write_line(generator->writer, "tt.func public @kernel(%s) {", signature->str);
}

char *generate_kernel(guint seed, guint spelling)
{
    static const struct {
        const char *name;
        guint bytes;
    } ELEMENTS[] = {{"f32", 4}, {"f32", 4}, {"f16", 2}, {"i32", 4}, {"f64", 8}, {"i8", 1}};
    static const int WILDNESS[] = {0, 0, 4, 10, 20, 35};
    g_autoptr(SsArena) arena = ss_arena_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GRand) respelling =
        spelling ? g_rand_new_with_seed_array((guint32[]){seed, spelling}, 2) : NULL;
    Writer writer = {.arena = arena, .text = g_string_new("module {\n"), .spelling = respelling, .depth = 1};
    g_autoptr(GString) callees = g_string_new(NULL);
    Kernel kernel = {
        .callees = callees, .generator = {.writer = &writer, .random = random}, .statements_left = 5};
    Generator *generator = &kernel.generator;
    int element = below(generator, G_N_ELEMENTS(ELEMENTS));
    writer.element = ELEMENTS[element].name;
    writer.element_bytes = ELEMENTS[element].bytes;
    generator->wildness = PICK(generator, WILDNESS);
    generator->has_pages = seed % 4 == 2;
    kernel.has_views = chance(generator, 15);
    kernel.shapes[0] = random_shape(generator);
    kernel.shapes[1] = chance(generator, 50) ? kernel.shapes[0] : random_shape(generator);
    write_signature(&kernel);
    writer.depth++;
    write_statements(&kernel);
    write_access(&kernel);
    write_line(&writer, "tt.return");
    g_string_append_printf(writer.text, "  }\n%s}\n", callees->str);
    return g_string_free(writer.text, FALSE);
}
