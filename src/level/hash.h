/* A platform-independent hash of all saved state. */
#ifndef LEVEL_HASH_H
#define LEVEL_HASH_H

#include "level/level.h"

/* Returns the hash of `level`, which does not depend on the order of the actor
 * array. */
uint64_t level_hash(const struct level *level);

#endif
