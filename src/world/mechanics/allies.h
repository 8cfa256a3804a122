/* Allies: actors that serve a player, and the hostility predicates. */
#ifndef WORLD_MECHANICS_ALLIES_H
#define WORLD_MECHANICS_ALLIES_H

#include "world/world.h"

constexpr int ALLY_SECONDS = 30;

/* Returns true if the players with these numbers, either of which may be
 * NO_PLAYER, are on the same team. Their actors never attack each other. */
static inline bool players_are_friends(const struct world *world, int first,
                                       int second)
{
    return first && second &&
           world->players[first - 1].team == world->players[second - 1].team &&
           world->players[first - 1].is_rival ==
               world->players[second - 1].is_rival;
}

static inline bool actors_are_friends(const struct world *world,
                                      const struct actor *first,
                                      const struct actor *second)
{
    return players_are_friends(world, first->player_number,
                               second->player_number);
}

/* Returns true for the body of a rival, and for its guards. */
static inline bool actor_serves_rival(const struct world *world,
                                      const struct actor *actor)
{
    return actor->player_number && actor_get_player(world, actor)->is_rival;
}

/* Returns true if one actor attacks the other by moving into it. Besides
 * enemy species, a rival fights every other player, as do all under a bounty,
 * and an ally fights the enemies of its player's body. Friends never fight. */
bool actors_are_hostile(const struct world *world, const struct actor *first,
                        const struct actor *second);

/* Returns the player's spare mind, else the world's `recruit_mind`, else 0. */
int get_ally_mind(const struct world *world, const struct player *player);

/* Makes `actor` an ally of `player` under `mind`: a temporary one, except under
 * `mechanics.has_loyalty`. Has no effect if `mind` is 0, or if `actor` is dead,
 * a player's body or a rival's guard. */
void recruit_ally(struct world *world, const struct player *player,
                  struct actor *actor, int mind);

/* Applies PERK_CHARM: recruits `actor` as a temporary ally. It replaces the
 * oldest one if `player` has three. */
void charm_actor(struct world *world, const struct player *player,
                 struct actor *actor);

/* Makes `ally` an ordinary actor with the mind of its species. */
void dismiss_ally(struct world *world, struct actor *ally);

/* Returns the living ally of `player` that is nearest to `position`, preferring
 * a permanent one, or nullptr. */
const struct actor *find_spare_ally(const struct world *world,
                                    const struct player *player,
                                    struct point position);

/* The ally phase of the step: collects gems for allies, and releases expired
 * allies. */
void allies_update(struct world *world);

#endif
