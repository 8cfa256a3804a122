/* The room graph of the quests other than QUEST_GATES. Every slot has a room,
 * and each column is a zone. */
#ifndef MAPGEN_DUNGEON_OPEN_GRAPH_H
#define MAPGEN_DUNGEON_OPEN_GRAPH_H

#include "mapgen/dungeon_layout.h"

/* Generates the rooms and links, with the entrance in the west. Fails if too
 * few rooms remain for the set pieces; the caller then retries. */
[[nodiscard]] bool layout_generate_open_graph(struct dungeon_layout *layout);

#endif
