/* Idles until a player sees the actor, then runs its species' default mind, so
 * that it is inactive until first visible. */
#include "minds/aim.h"
#include "minds/lookup.h"

static void run_batch(const struct mind_batch *batch); /* defined by MIND() */

static bool is_seen_by_player(const struct world *world,
                              const struct actor *self)
{
    for (int i = 0; i < world->player_count; i++)
        if (world->players[i].body != NO_ACTOR && !world->players[i].is_rival &&
            fov_contains(&world->players[i].fov, self->position))
            return true;
    return false;
}

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self,
                             struct mind_state *memory)
{
    const struct world *world = batch->world;
    if (memory->aim == AIM_NONE && !is_seen_by_player(world, self))
        return 0;
    const int mind_index =
        get_default_mind(batch->registry, &world->rules, self->species);
    /* A rule mind could delegate back to this one. */
    if (mind_index >= batch->registry->built_in_count ||
        batch->registry->minds[mind_index].run_batch == run_batch)
        return 0;
    return minds_run_for_actor(batch, mind_index, self);
}

MIND(dormant, nullptr,
     "waits until a player sees it, then acts as its kind does");
