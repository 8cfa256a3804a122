/* Threat detection for a player's body, used to pause the game. */
#ifndef UI_PLAY_THREATS_H
#define UI_PLAY_THREATS_H

#include "world/world.h"

/* Returns true if, in the last tick, a visible actor started the windup of an
 * attack that covers body's position. */
bool threats_has_new_windup(const struct world *world,
                            const struct actor *body);

/* Returns true if `flags` is a diagonal step that terrain would deflect,
 * perhaps onto a cell that a visible attack is about to hit. */
bool threats_would_slide_into_attack(const struct world *world,
                                     const struct actor *body, unsigned flags);

/* Returns true before every tick that harms body. False positives are common,
 * typically a few steps before the harm. */
bool threats_can_harm(const struct world *world, const struct actor *body);

#endif
