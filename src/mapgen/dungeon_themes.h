/* The terrain and inhabitants of each dungeon theme. */
#ifndef MAPGEN_DUNGEON_THEMES_H
#define MAPGEN_DUNGEON_THEMES_H

#include "level/level.h"

/* Each list is a string of glyphs. Repeating a glyph increases its
 * probability. */
struct dungeon_theme {
    const char *hint;
    const char *room_styles; /* r rectangles, h hall, c cave, p prefab */
    const char *decoration_tiles;
    const char *gate_tiles; /* the first is used in every level */
    const char *host_species, *predator_species;
    uint8_t flood_tile;
    uint32_t set_pieces; /* mask of enum set_piece_id */
};

/* theme must not be THEME_NONE. */
const struct dungeon_theme *dungeon_get_theme(enum theme theme);

#endif
