/* The colors of terrain, by theme and light level. */
#ifndef UI_RENDER_PALETTE_H
#define UI_RENDER_PALETTE_H

#include "level/level.h"
#include "term/canvas.h"

enum light_level {
    LIGHT_NEAR,
    LIGHT_MIDDLE,
    LIGHT_FAR,
    LIGHT_REMEMBERED,
    LIGHT_AMBIENT, /* uniform: without fog, and in legends */
    LIGHT_LEVEL_COUNT
};

/* Returns the glyph and style of tile kind in level. */
struct canvas_cell palette_get_tile_cell(const struct level *level, int kind,
                                         enum light_level light);

/* Returns the theme of level, or THEME_NONE outside the dungeon. */
enum theme palette_get_theme(const struct level *level);

/* Returns the theme that the exit at position leads to, or THEME_NONE. */
enum theme palette_get_exit_theme(const struct world *world,
                                  struct point position);

/* Returns the color that identifies theme, for titles and labels. */
struct color palette_get_theme_color(enum theme theme);

#endif
