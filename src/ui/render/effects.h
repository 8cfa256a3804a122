/* Short animations of events. They run on the wall clock, so they finish in
 * turn-based mode too, and they never delay a tick or a key. */
#ifndef UI_RENDER_EFFECTS_H
#define UI_RENDER_EFFECTS_H

#include "level/level.h"
#include "ui/render/camera.h"

constexpr int MAX_EFFECTS = 128;

enum effect_kind {
    EFFECT_NONE,
    EFFECT_HIT,
    EFFECT_WOUND, /* a hit on the player's own body */
    EFFECT_DEATH,
    EFFECT_DAZE,
    EFFECT_DEFLECTION,
    EFFECT_INFECTION,
    EFFECT_PICKUP,
    EFFECT_REWARD,
    EFFECT_HOP,
    EFFECT_ARRIVAL,
    EFFECT_VICTORY,
    EFFECT_KIND_COUNT
};

/* Call effects_reset() before any other use. */
struct effect_list {
    int count;
    struct effect {
        enum effect_kind kind;
        struct point origin, position; /* equal except for EFFECT_HOP */
        int64_t start_time;
    } items[MAX_EFFECTS];
    struct point body_positions[PLAYER_MAX]; /* before the current events */
    bool was_won;
};

/* Removes all effects. */
void effects_reset(struct effect_list *effects, const struct level *level);

/* Starts an effect for each current event of level that player can see. */
void effects_add_events(struct effect_list *effects, const struct level *level,
                        const struct player *player,
                        const struct camera *camera, int64_t now);

/* Removes the finished effects, and draws the others over the map. */
void effects_draw(struct effect_list *effects, struct canvas *canvas,
                  const struct camera *camera, int64_t now);

#endif
