/* A mind's current aim, stored in its memory for display. */
#ifndef MINDS_AIM_H
#define MINDS_AIM_H

#include "world/actor.h"
#include "world/ruleset.h"

/* Saves store these values as numbers: add new ones directly before
 * AIM_COUNT. */
enum aim : int {
    AIM_NONE,
    AIM_ROAM,
    AIM_REST,
    AIM_HOME,
    AIM_GRAZE,
    AIM_FLOCK,
    AIM_PATROL,
    AIM_BASK,
    AIM_LURK,
    AIM_FLEE, /* from the species in `subject` */
    AIM_CHASE,
    AIM_SCARE,
    /* The pilot's aims; `target` holds the destination. */
    AIM_STROLL,
    AIM_EXPLORE,
    AIM_GEM,
    AIM_EXIT,
    AIM_CLEAR,
    AIM_DETOUR,
    AIM_HOST, /* needs species `subject` to cross tile `obstacle` */
    AIM_WAIT,
    /* Failure states: the pilot has no remaining strategy. */
    AIM_NO_ROUTE,
    AIM_NO_HOST,
    AIM_BLOCKED,
    /* The aims of the minds that serve a player. */
    AIM_FOLLOW,
    AIM_ECHO,
    AIM_GUARD,
    AIM_LURE,
    AIM_FETCH,
    AIM_SCOUT,
    AIM_FIGHT, /* the species in `subject` */
    /* Further aims of the pilot, with a destination in `target`. */
    AIM_FRESH_HOST, /* to enter species `subject` for a better body */
    AIM_SHRINE,
    AIM_PLATE,
    AIM_WAIT_NEAR_EXIT,
    AIM_DUEL,
    AIM_COUNT
};

constexpr int AIM_TEXT_SIZE = 80;

static inline bool aim_has_route(const struct mind_state *memory)
{
    return (memory->aim >= AIM_STROLL && memory->aim <= AIM_HOST) ||
           (memory->aim >= AIM_FRESH_HOST && memory->aim <= AIM_DUEL);
}

static inline bool aim_is_stuck(const struct mind_state *memory)
{
    return memory->aim >= AIM_NO_ROUTE && memory->aim <= AIM_BLOCKED;
}

/* Writes a description to follow the mind's name, such as "needs a bird for the
 * chasm". The text is empty for AIM_NONE. */
void aim_describe(const struct ruleset *rules, const struct mind_state *memory,
                  char text[AIM_TEXT_SIZE]);

#endif
