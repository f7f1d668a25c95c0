/* What Triton 3.9 spells in its own way, beyond the rows of the syntax table. It has one attribute
 *
 *     {cachePolicy = #tt.cache_policy<cache_modifier = cg, eviction_policy = evict_last>}
 *
 * where earlier versions have the integers `cache` and `evict`. A module always holds those two, so that no
 * pass has to know the version. */
#pragma once

#include "engine/ir/module.h"

/* Splits the cache policies of a module that has just been read, and notes whether it is 3.9's. */
gboolean ss_read_triton_3_9(SsModule *module, SsFault *fault);

/* Gives every access its policy as 3.9 spells it, until `scope` is freed. */
void ss_join_cache_policies(SsModule *module, SsArena *scope);

/* 3.9 names the address spaces of pointers, and earlier versions number them. */
void ss_respell_address_spaces(GString *text, SsTritonVersion triton);
