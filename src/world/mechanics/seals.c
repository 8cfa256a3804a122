#include "world/mechanics/seals.h"

#include "world/world.h"

static int clamp_due_count(const struct world *world, int count)
{
    return world->tile_counts[TILE_SEALED_EXIT] && count > 0 ? count : 0;
}

int get_due_gem_count(const struct world *world)
{
    const int limit = world->mechanics.seal_gem_count;
    return clamp_due_count(
        world, limit ? world->tile_counts[TILE_GEM] - limit + 1 : 0);
}

int get_due_defeat_count(const struct world *world)
{
    return clamp_due_count(world, world->mechanics.seal_defeat_count -
                                      world->defeat_count);
}

bool has_living_rival(const struct world *world)
{
    for (int i = 0; i < world->player_count; i++)
        if (world->players[i].is_rival && world->players[i].body != NO_ACTOR)
            return true;
    return false;
}

bool is_seal_target(const struct world *world, const struct actor *actor)
{
    return !actor->player_number &&
           actor_get_species(world, actor)->prey_mask &&
           get_due_defeat_count(world);
}

void count_defeat(struct world *world, const struct actor *victim)
{
    world->defeat_count += is_seal_target(world, victim);
}

bool is_capture_counted(const struct world *world, const struct actor *host)
{
    return is_seal_target(world, host) &&
           point_is_valid(actor_get_nest_position(world, host));
}

/* An exit keeps the fixture of its seal, so the indexes stay valid. */
void update_seals(struct world *world)
{
    if (!world->tile_counts[TILE_SEALED_EXIT] || has_living_rival(world) ||
        get_due_gem_count(world) || get_due_defeat_count(world))
        return;
    for (int i = 0; i < world->fixtures.count; i++) {
        const struct point position = world->fixtures.items[i].position;
        if (grid_get_kind(&world->tiles, position) != TILE_SEALED_EXIT)
            continue;
        world_set_tile(world, position, TILE_EXIT);
        world_emit_event(world, EVENT_UNSEALED, nullptr, nullptr)->position =
            position;
    }
}
