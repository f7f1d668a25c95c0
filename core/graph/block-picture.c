#include "graph/block-picture.h"

#include <glib/gi18n.h>
#include <math.h>

#include "graph/label.h"
#include "model/instruction.h"

enum {
    LANES = 16,
    PACKED_BITS = 32,
    HEIGHT = 176,
    LARGEST_CELL = 22,
    FONT_SIZE = 9,
    LEAST_GAP = 4,
    MOST_NUMBERED = 64
};

/* Neighbours are far apart in hue. */
static const guint32 LANE_COLOURS[LANES] = {0xe64545, 0x45e6a9, 0xe645bd, 0x45e659, 0xbd45e6, 0x81e645,
                                            0x6d45e6, 0xd1e645, 0x456de6, 0xe6a945, 0x45bde6, 0xe66d45,
                                            0x45e6d1, 0xe64581, 0x45e681, 0xe645e6};

/* Of one instruction, in the tile's elements. */
static double columns_of_instruction(const SsBlockCut *cut)
{
    const SsBlockInstruction *instruction = &cut->instruction;
    return (double)instruction->width * instruction->array_length * instruction->element_bits /
           cut->element_bits;
}

static const char *lanes_caption(const SsBlockCut *cut)
{
    const SsBlockInstruction *instruction = &cut->instruction;
    if (instruction->kind == SS_BLOCK_PREFETCH)
        return NULL;
    if (instruction->kind == SS_TRANSPOSED_LOAD)
        return _("The lanes of one instruction. Transposed, each holds a row of memory.");
    if (instruction->kind == SS_PACKED_LOAD)
        return _("The lanes of one instruction. Each holds a column of a block, with its rows packed into 32 "
                 "bits.");
    if (instruction->width < LANES)
        return _("The lanes of one instruction. A row is too narrow for 16, so they go on in the next.");
    if (instruction->width > LANES)
        return _("The lanes of one instruction. Each holds neighbouring columns of a block.");
    return _("The lanes of one instruction. Each holds a column of a block.");
}

const char *ss_block_picture_caption(SsArena *arena, const SsBlockCut *cut, SsBlockPicture picture)
{
    if (picture == SS_PICTURE_OF_LANES)
        return lanes_caption(cut);
    const char *instructions = ss_describe_instruction(arena, &cut->instruction);
    if (cut->planes > 1)
        /* Translators: the last is such as "8 loads of 32x16xi16". */
        return ss_arena_printf(arena, _("One of %d planes of %d × %d, as it lies in memory. In all: %s."),
                               (int)cut->planes, (int)cut->rows, (int)cut->columns, instructions);
    return ss_arena_printf(arena, _("The tile of %d × %d, as it lies in memory: %s."), (int)cut->rows,
                           (int)cut->columns, instructions);
}

static double rows_shown(const SsBlockCut *cut, SsBlockPicture picture)
{
    return picture == SS_PICTURE_OF_TILE ? (double)cut->rows : cut->instruction.height;
}

double ss_block_picture_height(const SsBlockCut *cut, SsBlockPicture picture)
{
    double cell = picture == SS_PICTURE_OF_TILE
                      ? fmax(LARGEST_CELL / (double)MIN(cut->rows, cut->instruction.height), 3)
                      : LARGEST_CELL;
    return fmin(ceil(rows_shown(cut, picture) * cell), HEIGHT) + 2;
}

typedef struct {
    SsPainter *painter;
    SsTheme theme;
    SsPoint cell; /* the size of an element */
    double rows, columns;
} Canvas;

static SsRect rect_of(const Canvas *canvas, double row, double column, double rows, double columns)
{
    return (SsRect){1 + column * canvas->cell.x, 1 + row * canvas->cell.y, columns * canvas->cell.x,
                    fmin(rows, canvas->rows - row) * canvas->cell.y};
}

static void draw_number(const Canvas *canvas, SsRect rect, guint number)
{
    g_autofree char *text = g_strdup_printf("%u", number);
    double size = fmin(FONT_SIZE, (rect.width - 1) / (double)strlen(text) * SS_FONT_SIZE / SS_COLUMN_WIDTH);
    double width = (double)strlen(text) * size * SS_COLUMN_WIDTH / SS_FONT_SIZE;
    if (size < FONT_SIZE * 2.0 / 3 || rect.height < size)
        return;
    SsPoint baseline = {rect.x + (rect.width - width) / 2, rect.y + (rect.height + 0.72 * size) / 2};
    canvas->painter->text(canvas->painter, baseline, text,
                          &(SsFont){ss_ink_rgb(SS_INK_TEXT, canvas->theme), size, FALSE});
}

/* Lines every `down` rows and `across` columns, unless they would run together. */
static void draw_grid(const Canvas *canvas, double down, double across, SsInk ink, double line_width)
{
    SsStyle style = {.line = ss_ink_rgb(ink, canvas->theme), .line_width = line_width};
    for (int i = 0; down * canvas->cell.y >= LEAST_GAP && i * down < canvas->rows; i++)
        canvas->painter->rectangle(canvas->painter, rect_of(canvas, i * down, 0, down, canvas->columns), 0,
                                   &style);
    for (int i = 0; across * canvas->cell.x >= LEAST_GAP && i * across < canvas->columns; i++)
        canvas->painter->rectangle(canvas->painter, rect_of(canvas, 0, i * across, canvas->rows, across), 0,
                                   &style);
}

static void draw_tile(const Canvas *canvas, const SsBlockCut *cut)
{
    double height = cut->instruction.height;
    double width = columns_of_instruction(cut);
    SsStyle first = {.fill = ss_ink_rgb(SS_INK_SELECTION, canvas->theme), .fill_opacity = 0.3};
    canvas->painter->rectangle(canvas->painter, rect_of(canvas, 0, 0, height, width), 0, &first);
    draw_grid(canvas, height, width, SS_INK_DIM, 1);
    draw_grid(canvas, canvas->rows, canvas->columns, SS_INK_DIM, 1);
    guint across = (guint)(canvas->columns / width);
    guint count = cut->instruction.count / cut->planes;
    for (guint number = 0; count <= MOST_NUMBERED && number < count; number++) {
        guint row = number / across;
        draw_number(canvas, rect_of(canvas, row * height, number % across * width, height, width),
                    number + 1);
    }
}

static guint lane_at(const SsBlockInstruction *instruction, guint row, guint column)
{
    return ss_block_holder(instruction, LANES, row, column).lane;
}

static void draw_lanes(const Canvas *canvas, const SsBlockInstruction *instruction)
{
    /* A lane's neighbouring elements are drawn as one piece. */
    guint down = 1;
    guint across = 1;
    while (down < instruction->height && lane_at(instruction, down, 0) == 0)
        down++;
    while (across < instruction->width && lane_at(instruction, 0, across) == 0)
        across++;
    guint pack = instruction->kind == SS_PACKED_LOAD ? PACKED_BITS / instruction->element_bits : 1;
    draw_grid(canvas, pack, 1, SS_INK_BORDER, 0.5);
    for (guint row = 0; row < instruction->height; row += down)
        for (guint column = 0; column < instruction->width * instruction->array_length; column += across) {
            guint lane = lane_at(instruction, row, column);
            SsRect rect = rect_of(canvas, row, column, down, across);
            SsStyle style = {LANE_COLOURS[lane], 0.35, ss_ink_rgb(SS_INK_DIM, canvas->theme), 0.5, FALSE};
            canvas->painter->rectangle(canvas->painter, rect, 0, &style);
            draw_number(canvas, rect, lane);
        }
    draw_grid(canvas, canvas->rows, instruction->width, SS_INK_TEXT, 1);
}

void ss_draw_block_picture(SsPainter *painter, const SsBlockCut *cut, SsBlockPicture picture, SsTheme theme,
                           double width)
{
    const SsBlockInstruction *instruction = &cut->instruction;
    gboolean is_tile = picture == SS_PICTURE_OF_TILE;
    Canvas canvas = {painter, theme, .rows = rows_shown(cut, picture),
                     .columns =
                         is_tile ? (double)cut->columns : instruction->width * instruction->array_length};
    canvas.cell.y = (ss_block_picture_height(cut, picture) - 2) / canvas.rows;
    /* Elements are square, unless an instruction would then be too narrow for its number. */
    double wanted =
        is_tile ? fmax(canvas.cell.y, 2 * LARGEST_CELL / columns_of_instruction(cut)) : LARGEST_CELL;
    canvas.cell.x = fmin((width - 2) / canvas.columns, wanted);
    if (is_tile)
        draw_tile(&canvas, cut);
    else
        draw_lanes(&canvas, instruction);
}
