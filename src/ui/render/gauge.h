/* Horizontal progress bars with overlaid text. */
#ifndef UI_RENDER_GAUGE_H
#define UI_RENDER_GAUGE_H

#include "term/canvas.h"
#include "world/world.h"

constexpr int GAUGE_TEXT_SIZE = 96;

struct gauge {
    char text[GAUGE_TEXT_SIZE];
    int value, max_value; /* a max_value of 0 hides the gauge */
    struct color fill;
};

/* Draws gauge in the first row of rect, and truncates its text to fit. Returns
 * the column after it. */
int gauge_draw(struct canvas *canvas, struct rect rect,
               const struct gauge *gauge);

/* Returns a gauge whose text is "prefix health/max_health". */
struct gauge gauge_make_health(const struct world *world,
                               const struct actor *actor, const char *prefix);
/* With is_short, the text is at most 9 columns wide. */
struct gauge gauge_make_burnout(const struct world *world,
                                const struct player *player, bool is_short);
struct gauge gauge_make_hop(const struct world *world,
                            const struct player *player);

#endif
