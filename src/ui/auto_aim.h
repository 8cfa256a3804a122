/* Chooses the direction of an ACT that is pressed without one. */
#ifndef UI_AUTO_AIM_H
#define UI_AUTO_AIM_H

#include "world/world.h"

/* Returns the heading from a player's body to the nearest visible enemy that
 * its ACT reaches, or HEADING_NONE. Ties go to the smallest turn. */
int auto_aim_find_heading(const struct world *world, const struct actor *body);

/* Returns flags, with that heading added if they hold FLAG_ACT and no
 * direction. body may be nullptr. */
unsigned auto_aim_add_direction(const struct world *world,
                                const struct actor *body, unsigned flags);

#endif
