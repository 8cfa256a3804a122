/* The flags with which the pilot damages or dazes an actor. */
#ifndef MINDS_PILOT_ATTACK_H
#define MINDS_PILOT_ATTACK_H

#include "minds/pilot/context.h"

/* Minimum distance from the target of an aimed act. */
constexpr int MIN_FIRING_STEPS = 4;

/* Returns flags that damage or daze `victim` from the current position, or
 * 0. */
unsigned get_attack_flags(const struct pilot_context *context,
                          const struct actor *victim);

/* As get_attack_flags(), but as if the pilot were at `from`. */
unsigned get_attack_flags_from(const struct pilot_context *context,
                               struct point from, const struct actor *victim);

/* As get_attack_flags_from(), but only for an attack that does damage. */
unsigned get_damage_flags(const struct pilot_context *context,
                          struct point from, const struct actor *victim);

/* Returns flags that knock `victim` from `from` onto terrain that kills it, or
 * 0. */
unsigned get_terrain_kill_flags(const struct pilot_context *context,
                                struct point from, const struct actor *victim);

/* Returns flags that answer the threat `enemy` better than evasion does, or
 * 0. */
unsigned get_counterattack_flags(const struct pilot_context *context,
                                 const struct actor *enemy);

/* Returns flags that bite an adjacent actor which will survive as an ally, or
 * 0. */
unsigned get_recruit_flags(const struct pilot_context *context);

/* Under burnout, returns the flags that fire at a predator in line, which may
 * hunt the next body, or 0. Never fires towards `target_actor`, which may be
 * nullptr. */
unsigned get_preemptive_fire_flags(const struct pilot_context *context,
                                   const struct actor *target_actor);

#endif
