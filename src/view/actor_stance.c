#include "view/actor_stance.h"

#include "world/mechanics/allies.h"
#include "world/spirit.h"

static bool is_on_team(const struct world *world, const struct player *player,
                       const struct actor *actor)
{
    return players_are_friends(world, actor->player_number,
                               player_get_number(world, player));
}

bool stance_is_hunter(const struct world *world, const struct player *player,
                      const struct actor *actor)
{
    const struct actor *body = player_get_body(world, player);
    return body && actors_are_hostile(world, actor, body) &&
           (actor->player_number ||
            mask_has(actor_get_species(world, actor)->prey_mask,
                     body->species));
}

enum stance stance_classify(const struct world *world,
                            const struct player *player,
                            const struct actor *actor)
{
    const struct actor *body = player_get_body(world, player);
    const bool is_hunter = stance_is_hunter(world, player, actor);
    if (actor == body)
        return STANCE_SELF;
    if (world_is_player(world, actor))
        return is_on_team(world, player, actor) ? STANCE_TEAMMATE
                                                : STANCE_RIVAL;
    if (body && actor == player_get_mark(world, player))
        return STANCE_MARKED;
    if (is_on_team(world, player, actor))
        return STANCE_ALLY;
    /* The attack of an actor that does not hunt the body may still hit it. */
    if (body && actor->state == STATE_WINDUP)
        return STANCE_STRIKING;
    if (actor->state == STATE_DAZED)
        return STANCE_DAZED;
    if (is_hunter)
        return STANCE_HUNTER;
    return body && actor_get_species(world, actor)->is_strong &&
                   actor_can_be_entered(world, actor)
               ? STANCE_WEAKENED
               : STANCE_NEUTRAL;
}
