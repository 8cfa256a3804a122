/* The viewport: the rectangle of the map that is on screen. */
#ifndef UI_RENDER_CAMERA_H
#define UI_RENDER_CAMERA_H

#include "grid/grid.h"
#include "term/canvas.h"

/* The viewport starts at the top left of the screen. Zero-initializable. */
struct camera {
    int width, height;   /* in map cells */
    int cell_width;      /* screen columns for each map cell: 1 or 2 */
    bool can_overscroll; /* allows scrolling past the map edge */
    int left, top; /* map position of the top left cell; negative if centered */
};

/* Scrolls so that target stays inside the viewport's margin. Scrolling
 * recenters, because each scroll resends most of the screen. A small map is
 * centered in nominal_height rows, so that it does not shift when a long
 * message reduces camera->height. */
void camera_follow(struct camera *camera, const struct grid *map,
                   struct point target, int nominal_height);

static inline bool camera_contains(const struct camera *camera,
                                   struct point position)
{
    return position.x >= camera->left &&
           position.x < camera->left + camera->width &&
           position.y >= camera->top &&
           position.y < camera->top + camera->height;
}

/* Returns the map position at screen_position; it may be outside the map. */
static inline struct point camera_screen_to_map(const struct camera *camera,
                                                struct point screen_position)
{
    return point_make(screen_position.x / (camera->cell_width > 1 ? 2 : 1) +
                          camera->left,
                      screen_position.y + camera->top);
}

/* Returns the intersection of map and the viewport, in map coordinates. */
struct rect camera_get_map_rect(const struct camera *camera,
                                const struct grid *map);

/* Returns the first of the cell_width canvas cells that show position, or
 * nullptr if it is outside the viewport. */
static inline struct canvas_cell *camera_get_cells(const struct camera *camera,
                                                   const struct canvas *canvas,
                                                   struct point position)
{
    return camera_contains(camera, position)
               ? &canvas
                      ->cells[(position.y - camera->top) * canvas->width +
                              (position.x - camera->left) * camera->cell_width]
               : nullptr;
}

#endif
