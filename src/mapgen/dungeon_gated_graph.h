/* The room graph of QUEST_GATES. Two gates of different terrain lead from each
 * zone to the next: a short, guarded one and a long one. */
#ifndef MAPGEN_DUNGEON_GATED_GRAPH_H
#define MAPGEN_DUNGEON_GATED_GRAPH_H

#include "mapgen/dungeon_layout.h"

/* Generates the rooms and links. Fails if they do not fit in the lattice; the
 * caller then retries with the advanced layout->random. */
[[nodiscard]] bool layout_generate_gated_graph(struct dungeon_layout *layout);

#endif
