/* Converts a room graph to tiles. */
#ifndef MAPGEN_DUNGEON_CARVE_H
#define MAPGEN_DUNGEON_CARVE_H

#include "mapgen/dungeon_layout.h"

/* Initializes tiles with the rooms and corridors. Fails if a zone is
 * disconnected or open to another, or if a gate leads nowhere. Initializes
 * region_labels with a positive label in each cell that every species can walk
 * to from that zone's rooms, else 0. The caller frees both, even after a
 * failure. */
[[nodiscard]] bool dungeon_carve(struct dungeon_layout *layout,
                                 struct grid *tiles,
                                 struct grid *region_labels);

#endif
