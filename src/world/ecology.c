#include "world/ecology.h"

#include "world/action_queue.h"
#include "world/combat.h"
#include "world/feeding.h"
#include "world/spawn.h"

/* Samples each cell once per `regrow_ticks` on average; floor becomes grass. */
static void regrow_grass(struct world *world)
{
    const struct grid *tiles = &world->tiles;
    if (!world->ecology.regrow_ticks)
        return;
    struct random random = {get_actor_priority(world, 0)};
    const int sample_count =
        (tiles->width * tiles->height +
         random_get_below(&random, world->ecology.regrow_ticks)) /
        world->ecology.regrow_ticks;
    for (int i = 0; i < sample_count; i++) {
        const int x = random_get_below(&random, tiles->width);
        const int y = random_get_below(&random, tiles->height);
        if (grid_get_kind(tiles, point_make(x, y)) == TILE_FLOOR)
            world_set_tile(world, point_make(x, y), TILE_GRASS);
    }
}

/* Returns false if `parent` has no empty neighbor or the actor limit is
 * reached. This keeps the action queue short in a saturated world. */
static bool may_spawn_offspring(const struct world *world,
                                const struct actor *parent)
{
    const int32_t *occupant =
        &world->occupants[grid_get_cell(&world->tiles, parent->position)];
    if (!world_can_add_actor(world))
        return false;
    for (int heading = 0; heading < HEADING_COUNT; heading++)
        if (!occupant[world->tiles.offsets[heading]])
            return true;
    return false;
}

static void update_metabolism(struct world *world, struct actor *actor)
{
    const struct diet *diet = &world->ecology.diets[actor->species];
    if (!diet->initial_energy || !actor->health)
        return;
    if (actor_get_species(world, actor)->is_grazer &&
        ruleset_is_tile_like(&world->rules,
                             grid_get_kind(&world->tiles, actor->position),
                             TILE_GRASS)) {
        world_set_tile(world, actor->position, TILE_FLOOR);
        ecology_feed_actor(world, actor);
    }
    const int32_t energy =
        actor_get_cold_fields(world, actor)->starvation_tick - world->tick;
    if (energy <= 0) {
        world_emit_event(world, EVENT_STARVED, nullptr, actor);
        kill_actor(world, actor, CAUSE_STARVED);
    } else if (diet->breed_energy && energy >= diet->breed_energy &&
               may_spawn_offspring(world, actor)) {
        enqueue_action(world, actor, NO_ACTOR);
    }
}

static void spawn_offspring(struct world *world, int index)
{
    const struct actor parent = world->actors.items[index];
    struct actor *child = spawn_actor_near(
        world, parent.species, parent.position, heading_reverse(parent.facing));
    if (!child)
        return;
    int32_t *starvation_tick = &world->cold_fields.items[index].starvation_tick;
    *starvation_tick = world->tick + (*starvation_tick - world->tick) / 2;
    actor_get_cold_fields(world, child)->starvation_tick = *starvation_tick;
}

void ecology_update(struct world *world)
{
    if (!world->ecology.is_enabled)
        return;
    world->action_queue.count = 0;
    for (int i = 0; i < world->ready_actors.count; i++)
        update_metabolism(world,
                          &world->actors.items[world->ready_actors.items[i]]);
    sort_action_queue(world);
    for (int i = 0; i < world->action_queue.count && world_can_add_actor(world);
         i++)
        spawn_offspring(world, world->action_queue.items[i].actor);
    regrow_grass(world);
}
