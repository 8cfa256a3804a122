/* The last stage of loading: places what the settings add to a parsed map. */
#ifndef MAPFILE_PLACEMENT_H
#define MAPFILE_PLACEMENT_H

#include "mapfile/builder.h"

/* Applies the exit, start, player, spawn, mind and fog settings, and gives a
 * body to each player that the map does not place. */
[[nodiscard]] bool placement_finish_level(struct level_builder *builder);

#endif
