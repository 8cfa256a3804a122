/* Overview mode: the whole map, scaled to the viewport. Terrain is sampled, so
 * its cost is independent of the map size. */
#ifndef UI_SANDBOX_OVERVIEW_H
#define UI_SANDBOX_OVERVIEW_H

#include "ui/mode.h"

extern const struct mode overview_mode;

/* Key handler: pushes overview_mode. */
void overview_open(struct ui *ui, const struct key_event *key);

#endif
