/* Labels of exits and shrines. Under fog, a known one outside the viewport gets
 * a label with an arrow at the nearest edge. */
#ifndef UI_RENDER_LANDMARK_LABELS_H
#define UI_RENDER_LANDMARK_LABELS_H

#include "ui/render/camera.h"
#include "world/state.h"

/* Call after the terrain and the actors are drawn, since a label avoids the
 * cells in use. */
void landmark_labels_draw(struct canvas *canvas, const struct camera *camera,
                          const struct world *world,
                          const struct player *player);

#endif
