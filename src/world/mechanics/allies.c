#include "world/mechanics/allies.h"

#include "world/locomotion.h"
#include "world/mechanics/match.h"

#include "world/mechanics/seals.h"
#include "world/nests.h"

constexpr int MAX_CHARMED_ALLIES = 3;

/* Returns true if `actor` has a player whose body is an enemy of `other`. */
static bool is_defending_against(const struct world *world,
                                 const struct actor *actor,
                                 const struct actor *other)
{
    const struct actor *body =
        actor->player_number
            ? player_get_body(world, actor_get_player(world, actor))
            : nullptr;
    return body &&
           ruleset_are_enemies(&world->rules, body->species, other->species);
}

bool actors_are_hostile(const struct world *world, const struct actor *first,
                        const struct actor *second)
{
    if (actors_are_friends(world, first, second))
        return false;
    if (first->player_number && second->player_number &&
        (match_has_combat(world) ||
         actor_get_player(world, first)->is_rival !=
             actor_get_player(world, second)->is_rival))
        return true;
    return ruleset_are_enemies(&world->rules, first->species,
                               second->species) ||
           is_defending_against(world, first, second) ||
           is_defending_against(world, second, first);
}

int get_ally_mind(const struct world *world, const struct player *player)
{
    return player->progress.spare_mind ? player->progress.spare_mind
                                       : world->mechanics.recruit_mind;
}

void recruit_ally(struct world *world, const struct player *player,
                  struct actor *actor, int mind)
{
    if (!mind || !actor->health || world_is_player(world, actor) ||
        actor_serves_rival(world, actor))
        return;

    actor->player_number = player_get_number(world, player);
    actor->ally_seconds = world->mechanics.has_loyalty ? 0
                          : player_has_perk(player, PERK_RECALL)
                              ? 2 * ALLY_SECONDS
                              : ALLY_SECONDS;
    actor_set_mind(actor, mind);
    nests_set_membership(world, actor, NO_POINT);
    world->may_have_allies = true;
    world_emit_event(world, EVENT_RECRUITED, player_get_body(world, player),
                     actor);
}

static void expire_ally(struct world *world, struct actor *ally)
{
    world_emit_event(world, EVENT_ALLY_EXPIRED,
                     player_get_body(world, actor_get_player(world, ally)),
                     ally);
    dismiss_ally(world, ally);
}

void charm_actor(struct world *world, const struct player *player,
                 struct actor *actor)
{
    const bool is_counted = is_capture_counted(world, actor);
    recruit_ally(world, player, actor, get_ally_mind(world, player));
    if (actor->player_number != player_get_number(world, player))
        return;
    world->defeat_count += is_counted;
    if (!actor->ally_seconds)
        actor->ally_seconds = ALLY_SECONDS;
    struct actor *oldest = nullptr;
    int other_count = 0;
    for (int i = 0; i < world->actors.count; i++) {
        struct actor *ally = &world->actors.items[i];
        if (ally == actor || !ally->ally_seconds ||
            ally->player_number != actor->player_number)
            continue;
        other_count++;
        if (!oldest || ally->ally_seconds < oldest->ally_seconds ||
            (ally->ally_seconds == oldest->ally_seconds &&
             ally->id < oldest->id))
            oldest = ally;
    }
    if (other_count >= MAX_CHARMED_ALLIES)
        expire_ally(world, oldest);
}

void dismiss_ally(struct world *world, struct actor *ally)
{
    ally->player_number = NO_PLAYER;
    ally->ally_seconds = 0;
    actor_set_mind(ally, world->species_minds[ally->species]);
}

const struct actor *find_spare_ally(const struct world *world,
                                    const struct player *player,
                                    struct point position)
{
    const struct actor *nearest = nullptr;
    int64_t min_rank = INT64_MAX;
    for (int i = 0; world->may_have_allies && i < world->actors.count; i++) {
        const struct actor *actor = &world->actors.items[i];
        const int64_t rank =
            (int64_t)(actor->ally_seconds > 0) << 62 |
            (int64_t)squared_distance(position, actor->position) << 32 |
            actor->id;
        if (actor->player_number == player_get_number(world, player) &&
            i != player->body && actor->health && rank < min_rank) {
            min_rank = rank;
            nearest = actor;
        }
    }
    return nearest;
}

static void update_ally(struct world *world, struct actor *ally)
{
    struct player *player = actor_get_player(world, ally);
    const struct actor *body = player_get_body(world, player);
    if (body)
        collect_gem(world, player, ally->position);
    if (world->tick % TICKS_PER_SECOND || !ally->ally_seconds)
        return;
    if (--ally->ally_seconds == 0)
        expire_ally(world, ally);
}

void allies_update(struct world *world)
{
    if (!world->may_have_allies)
        return;
    world->may_have_allies = false;
    for (int i = 0; i < world->actors.count; i++) {
        if (actor_is_ally(world, &world->actors.items[i])) {
            world->may_have_allies = true;
            update_ally(world, &world->actors.items[i]);
        }
    }
}
