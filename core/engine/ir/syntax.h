/* The table of Triton's custom op syntax: data/triton-syntax.txt, and the user's own rows. */
#pragma once

#include "base/arena.h"

enum { SS_MAX_OPERAND_GROUPS = 8 };

typedef enum {
    SS_TRAIT_PURE = 1 << 0,
    SS_TRAIT_ELEMENTWISE = 1 << 1,
    SS_TRAIT_SEGMENTS = 1 << 2, /* its generic form has operandSegmentSizes */
    SS_TRAIT_LEGACY = 1 << 3,   /* a spelling from before Triton 3.0 */
    SS_TRAIT_LOADS = 1 << 4,    /* through its first operand that is a pointer or a descriptor */
    SS_TRAIT_STORES = 1 << 5,
} SsTraits;

typedef struct {
    const char *keyword;
    gint64 value;
    gboolean is_default;
} SsEnumCase;

typedef SS_LIST(SsEnumCase) SsEnum;

typedef enum {
    SS_PIECE_LITERAL,
    SS_PIECE_OPERANDS,
    SS_PIECE_ATTRIBUTES,
    SS_PIECE_ENUM,
    SS_PIECE_FLAG,
    SS_PIECE_STRING,
    SS_PIECE_SYMBOL,
    SS_PIECE_TYPE,
    SS_PIECE_POINTER_TYPE, /* a type that must hold pointers */
    SS_PIECE_VIEW_TYPE,    /* a type that must be a block pointer */
    SS_PIECE_SHORT_TYPE,   /* printed without the prefix in `text` */
    SS_PIECE_SIGNATURE,
    SS_PIECE_OPTIONAL,
} SsPieceKind;

enum { SS_RESULT_GROUP = -1 };

typedef struct {
    SsPieceKind kind;
    const char *text; /* a literal, an attribute's name or a type's prefix */
    int group;        /* which operands it is about, or SS_RESULT_GROUP */
    guint span;       /* how many of the following pieces are optional together */
    const SsEnum *cases;
} SsPiece;

typedef enum { SS_ONE, SS_AT_MOST_ONE, SS_ANY_NUMBER } SsArity;

typedef struct {
    const char *name;
    SsArity arity;
} SsOperandGroup;

typedef enum {
    SS_RESULTS_NONE,
    SS_RESULTS_WRITTEN,
    SS_RESULT_SAME,
    SS_RESULT_POINTEE,
    SS_RESULT_ELEMENT
} SsResultRule;

/* One spelling of one op. */
typedef struct SsRow SsRow;
struct SsRow {
    SsTraits traits;
    SS_LIST(SsOperandGroup) groups; /* in the order of the generic form */
    SsResultRule result_rule;
    int result_group;
    SS_LIST(SsPiece) pieces; /* none if the op is known but its text is kept as written */
    SsRow *next;
};

typedef struct SsSyntax SsSyntax;

SsSyntax *ss_syntax_new(SsArena *arena);
const char *ss_syntax_builtin_table(void);
/* Rows added later are tried first. Fails with SS_ERROR_USAGE, naming `path` and the line. */
gboolean ss_syntax_add_table(SsSyntax *syntax, const char *table, const char *path, GError **error);
/* It is read once, for all modules. */
const SsSyntax *ss_syntax_builtin(void);
/* The built-in rows and those of `table`. Fails as ss_syntax_add_table() does. */
const SsSyntax *ss_syntax_extended(SsArena *arena, const char *table, const char *path, GError **error);

/* Today's name for an op that an older Triton called `name`. */
const char *ss_syntax_current_name(SsArena *arena, const SsSyntax *syntax, const char *name);
/* The upstream op that has the same syntax and is held in its place, or NULL. */
const char *ss_syntax_stand_in(const SsSyntax *syntax, const char *name);
/* NULL if the table has no enum of that name. */
const SsEnum *ss_syntax_enum(const SsSyntax *syntax, const char *name);
const SsRow *ss_syntax_rows(const SsSyntax *syntax, const char *current_name);

/* Shares `count` operands out among the row's groups. FALSE if they cannot be. */
gboolean ss_row_divide_operands(const SsRow *row, guint count, guint sizes[SS_MAX_OPERAND_GROUPS]);
