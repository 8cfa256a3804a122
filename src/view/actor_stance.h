/* An actor's relation to the viewing player. Derived from the rules' state
 * only, never from struct mind_state. */
#ifndef VIEW_ACTOR_STANCE_H
#define VIEW_ACTOR_STANCE_H

#include "world/world.h"

/* In order of display. */
enum stance {
    STANCE_SELF,
    STANCE_RIVAL,    /* the body of a player of another team */
    STANCE_TEAMMATE, /* the body of a player of the same team */
    STANCE_STRIKING, /* in its windup */
    STANCE_MARKED,   /* the target of a hop */
    STANCE_ALLY,
    STANCE_DAZED,
    STANCE_HUNTER,   /* preys on the player's current body */
    STANCE_WEAKENED, /* species is_strong, but the actor is hurt */
    STANCE_NEUTRAL,
    STANCE_COUNT
};

enum stance stance_classify(const struct world *world,
                            const struct player *player,
                            const struct actor *actor);

/* Returns true if actor preys on the body of player. */
bool stance_is_hunter(const struct world *world, const struct player *player,
                      const struct actor *actor);

#endif
