/* How XeVM's instructions cut a tile, and which lane holds what. The inspector and the HTML card both draw
 * it. */
#pragma once

#include "graph/painter.h"
#include "graph/palette.h"
#include "model/block-cut.h"

typedef enum { SS_PICTURE_OF_TILE, SS_PICTURE_OF_LANES, SS_BLOCK_PICTURES } SsBlockPicture;

/* Translated. NULL if there is no such picture: a prefetch gives the lanes nothing. */
const char *ss_block_picture_caption(SsArena *arena, const SsBlockCut *cut, SsBlockPicture picture);
/* The same at every width. */
double ss_block_picture_height(const SsBlockCut *cut, SsBlockPicture picture);
/* From the origin, and no wider than `width`. */
void ss_draw_block_picture(SsPainter *painter, const SsBlockCut *cut, SsBlockPicture picture, SsTheme theme,
                           double width);
