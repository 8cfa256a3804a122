/* Draws the tiles of a level, lit from the player's position. */
#ifndef UI_RENDER_TERRAIN_VIEW_H
#define UI_RENDER_TERRAIN_VIEW_H

#include "level/level.h"
#include "ui/render/camera.h"

void terrain_view_draw(struct canvas *canvas, const struct camera *camera,
                       const struct level *level, const struct player *player);

#endif
