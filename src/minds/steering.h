/* Steering shared by the default minds. Each function works for
 * any species, in time independent of the world's size. */
#ifndef MINDS_STEERING_H
#define MINDS_STEERING_H

#include "minds/aim.h"
#include "minds/mind.h"

/* Returns true if the step along `heading` is passable, unoccupied, and does
 * not leave the range of the actor's nest. */
bool can_step(const struct world *world, const struct actor *self, int heading);

/* Returns the flags for the possible step nearest to `heading`, or 0 if there
 * is none. */
unsigned steer_towards(const struct world *world, const struct actor *self,
                       int heading);

/* Like steer_towards(), but a detour reverses the actor's facing only in a dead
 * end, so that it follows a corridor instead of oscillating in it. */
unsigned steer_onward(const struct world *world, const struct actor *self,
                      int heading);

/* Continues forward, rotating once per `mean_straight_steps` on average. An
 * actor outside its nest's range usually steers towards the nest. */
unsigned steer_randomly(const struct world *world, const struct actor *self,
                        struct mind_state *memory,
                        unsigned mean_straight_steps);

unsigned steer_away(const struct world *world, const struct actor *self,
                    struct mind_state *memory, const struct actor *threat);

/* Returns the flags of an attack on `prey`, or 0 if it is out of range. */
unsigned attack_if_in_range(const struct world *world, const struct actor *self,
                            const struct actor *prey);

/* Returns flags that approach `prey`, or attack it if it is in range. */
unsigned pursue_and_attack(const struct world *world, const struct actor *self,
                           struct mind_state *memory, const struct actor *prey);

/* Returns true on 2 of 3 ticks, at random, while `self` is chasing; the delay
 * lets a human player escape. Call it before perception, to skip that cost. */
static inline bool should_delay_chase(const struct world *world,
                                      const struct actor *self)
{
    return self->memory.aim == AIM_CHASE &&
           (get_random_bits(world, self) >> 8) % 3;
}

#endif
