/* Puts another access in the place of one, behind its guard if it has one. */
#pragma once

#include "engine/emit/emit.h"
#include "engine/tiles/descriptor.h"

/* What decides which lanes are active may use fewer of the kernel's values than what only moves them. */
typedef struct {
    SsSite mask;
    SsSite address;
} SsSites;

/* Builds the new access at the sites and returns it. A load gives its tile in `loaded`. */
typedef SsIrOp *(*SsAccessBuilder)(SsSites sites, const SsTile *tile, const void *plan, SsIrValue **loaded);

/* Returns the new access. */
SsIrOp *ss_replace_access(SsEmitter *emitter, const SsTile *tile, SsAccessBuilder build, const void *plan);

/* Gives `replacement` the uses and the name of an access's result. */
void ss_take_place(SsEmitter *emitter, SsIrValue *old, SsIrValue *replacement);

/* For ops that go before `place`, which is the access or a loop around it. */
SsSites ss_sites_at(SsEmitter *emitter, const SsTile *tile, SsIrOp *place);
/* Moves both sites into a new scf.if, unless the condition is true. */
SsSites ss_sites_under(SsSites sites, const SsExpr *condition);
/* `value` with the type's shape, by tt.reshape if it has another. */
SsIrValue *ss_build_reshaped(SsBuilder at, SsIrValue *value, const SsType *type);
/* The tile as a tensor of what the access moves. */
const SsType *ss_tile_type(const SsTile *tile);
/* What a load of the tile gives where no lane is active. */
SsIrValue *ss_build_padding(SsBuilder at, const SsTile *tile);
/* Caching, volatility and whatever later passes have noted hold for a new tt.load or tt.store too. */
void ss_copy_access_attributes(SsIrOp *to, const SsIrOp *from);
/* "a_block" for an access that loads `a`. */
const char *ss_tile_stem(const SsTile *tile, const char *suffix);

SsIrOp *ss_build_block_pointer_access(SsSites sites, const SsTile *tile, const void *unused,
                                      SsIrValue **loaded);
/* For a block pointer's tile. */
SsIrOp *ss_build_pointers_access(SsSites sites, const SsTile *tile, const void *unused, SsIrValue **loaded);
/* Returns the new access. */
SsIrOp *ss_replace_by_descriptor(SsEmitter *emitter, SsDescriptorPlan plan);

/* cache-hints.c: Triton's `cache` and `evict`, as XeGPU's hints for the first and the last cache. */
void ss_set_cache_hints(SsIrOp *made, SsCaching caching, gboolean is_store);
