#include "world/mechanics/flood.h"

#include "grid/distance_field.h"
#include "world/combat.h"
#include "world/spawn.h"

#include <string.h>

/* Per column: if `mechanics.flood_ticks` is 0, and above
 * `mechanics.flood_lead`. */
constexpr int DEFAULT_TICKS = 15;
constexpr int SURGE_TICKS = 2;
constexpr int MIN_REFUGE_LEAD = 10;

static int get_end_column(const struct world *world)
{
    const int end = world->mechanics.flood_end;
    return !world->mechanics.flood_tile      ? 0
           : end && end < world->tiles.width ? end
                                             : world->tiles.width;
}

int flood_get_lead(const struct world *world, struct point position)
{
    return position.x < get_end_column(world) ? position.x - world->flood_column
                                              : WORLD_MAX_SIDE;
}

/* Returns the ticks per column, or 0 while no active player has a body. */
static int get_interval(const struct world *world)
{
    int interval = 0;
    for (int i = 0; i < world->player_count; i++) {
        const struct actor *body = player_get_body(world, &world->players[i]);
        if (!body || !player_is_active(&world->players[i]))
            continue;
        if (!world->mechanics.flood_lead ||
            flood_get_lead(world, body->position) <=
                world->mechanics.flood_lead)
            return world->mechanics.flood_ticks ? world->mechanics.flood_ticks
                                                : DEFAULT_TICKS;
        interval = SURGE_TICKS;
    }
    return interval;
}

static void sweep_actor(struct world *world, struct actor *actor)
{
    const struct point position =
        world_is_player(world, actor) && actor->health > FLOOD_DAMAGE
            ? find_nearest_free_position(world, actor->species, actor->position,
                                         BIT(world->mechanics.flood_tile))
            : NO_POINT;
    if (!point_is_valid(position)) {
        kill_actor(world, actor, CAUSE_FLOOD);
        return;
    }
    actor->health -= FLOOD_DAMAGE;
    world_relocate_actor(world, actor, position);
    world_emit_event(world, EVENT_SWEPT, nullptr, actor);
}

void flood_update(struct world *world)
{
    const int x = world->flood_column;
    const int interval = x < get_end_column(world) ? get_interval(world) : 0;
    if (!interval || world->tick % interval)
        return;
    world->flood_column++;
    for (int y = 0; y < world->tiles.height; y++)
        if (!mask_has(FLOOD_SPARED_TILES,
                      grid_get_kind(&world->tiles, point_make(x, y))))
            world_set_tile(world, point_make(x, y),
                           world->mechanics.flood_tile);
    for (int y = 0; y < world->tiles.height; y++) {
        struct actor *actor = world_get_actor_at(world, point_make(x, y));
        if (actor && actor->health &&
            !mask_has(actor_get_species(world, actor)->passable_tiles,
                      grid_get_kind(&world->tiles, actor->position)))
            sweep_actor(world, actor);
    }
}

struct point flood_find_refuge(const struct world *world, struct point fallback)
{
    const struct grid *tiles = &world->tiles;
    const uint8_t *exit_cell =
        memchr(tiles->cells, TILE_EXIT, grid_get_cell_count(tiles));
    if (!world->flood_column || !exit_cell)
        return fallback;
    struct distance_field field = {};
    distance_field_start(
        &field, tiles,
        (struct movement_mask){.passable = TILES_PASSABLE_BY_ALL}, 0,
        (int)(exit_cell - tiles->cells));
    /* The first cell that is not too far ahead needs no detour to the west. */
    struct point refuge = fallback;
    const int32_t *cells;
    for (int count; (count = distance_field_expand(&field, &cells)) >= 0 &&
                    refuge.x != world->flood_column + MIN_REFUGE_LEAD;)
        for (int i = 0; i < count; i++) {
            const struct point position = grid_get_position(tiles, cells[i]);
            if (tiles->cells[cells[i]] == TILE_FLOOR &&
                position.x >= world->flood_column + MIN_REFUGE_LEAD &&
                (point_is_equal(refuge, fallback) || position.x < refuge.x))
                refuge = position;
        }
    distance_field_free(&field);
    return refuge;
}
