/* The mind that takes each actor to its goal, or to the nearest exit. */
#ifndef MINDS_SEEK_SEEK_H
#define MINDS_SEEK_SEEK_H

#include "minds/seek/plan.h"

/* Ticks without a decrease in goal distance after which an actor is reported as
 * stuck. */
constexpr int SEEK_STUCK_TICKS = 5 * 60 * TICKS_PER_SECOND;

extern const struct mind seek_mind;

/* Frees the contents of `cache`, which stays valid. */
void seek_cache_clear(struct seek_cache *cache);

#endif
