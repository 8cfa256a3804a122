/* A compact copy of a level's state, excluding derived indexes and text. */
#ifndef LEVEL_SNAPSHOT_H
#define LEVEL_SNAPSHOT_H

#include "level/level.h"

struct snapshot;

/* Returns the size in bytes of a snapshot of `level`. */
size_t snapshot_get_size(const struct level *level);

/* Returns a single allocation, which the caller releases with free(). */
struct snapshot *snapshot_create(const struct level *level);

/* Replaces the world and progress of `level`, which must be the level that
 * `snapshot` was created from. */
void snapshot_restore(const struct snapshot *snapshot, struct level *level);

#endif
