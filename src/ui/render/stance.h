/* The label, badge and colors of each stance. */
#ifndef UI_RENDER_STANCE_H
#define UI_RENDER_STANCE_H

#include "term/canvas.h"
#include "view/actor_stance.h"

extern const struct stance_appearance {
    const char *label;
    char badge;              /* drawn next to the glyph; 0: none */
    struct text_style style; /* color 0 selects the species' color */
    struct color label_color, gauge_color;
} stance_appearances[STANCE_COUNT];

/* Returns the map cell of an actor of species. Its background is zero to keep
 * that of the terrain. */
struct canvas_cell stance_get_cell(const struct ruleset *rules, int species,
                                   enum stance stance);

#endif
