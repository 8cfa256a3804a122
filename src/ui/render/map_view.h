/* Draws the cells of a level that a player has seen. Does not depend on struct
 * game. */
#ifndef UI_RENDER_MAP_VIEW_H
#define UI_RENDER_MAP_VIEW_H

#include "level/level.h"
#include "term/canvas.h"
#include "ui/render/camera.h"

struct map_view {
    const struct level *level;
    const struct player *player;
    const struct camera *camera;
    const struct point *route;
    int route_length;
    bool shows_aim; /* draw the line of an aimed ACT */
};

void map_view_draw(struct canvas *canvas, const struct map_view *view);

/* Draws the cursor at position, if it is in the viewport. */
void map_view_draw_cursor(struct canvas *canvas, const struct camera *camera,
                          struct point position);

/* Restyles cell as the cursor. */
void map_view_apply_cursor(struct canvas_cell *cell);

/* Returns the glyph and style of species, for legends and overviews. */
struct canvas_cell map_view_get_species_cell(const struct ruleset *rules,
                                             int species);

constexpr struct canvas_cell ROUTE_CELL = {.glyph = ',', .style = STYLE_ACCENT};
constexpr struct canvas_cell AIM_CELL = {.glyph = '-', .style = STYLE_HINT};
constexpr struct canvas_cell DANGER_CELL = {
    .glyph = '!', .style = {{217, 1}, ATTRIBUTE_BOLD, {88, 0}}};

#endif
