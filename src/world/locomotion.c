#include "world/locomotion.h"

#include "world/mechanics/burnout.h"
#include "world/mechanics/perk_effects.h"

void apply_entry_effects(struct world *world, struct actor *actor,
                         struct point from)
{
    const int kind = grid_get_kind(&world->tiles, actor->position);
    if (mask_has(world->rules.clearable_tiles, kind))
        world_set_tile(world, actor->position,
                       world->rules.tiles[kind].kind_after_entry);
    if (world_is_player(world, actor))
        handle_player_move(world, actor, from);
}

void move_actor_to(struct world *world, struct actor *actor, struct point to)
{
    const struct point from = actor->position;
    world_relocate_actor(world, actor, to);
    apply_entry_effects(world, actor, from);
}

bool try_step(struct world *world, struct actor *actor, int heading)
{
    const struct point to = point_step(actor->position, heading);
    if (!grid_can_step(
            &world->tiles, actor_get_species(world, actor)->passable_tiles,
            grid_get_cell(&world->tiles, actor->position), heading) ||
        world_get_actor_at(world, to))
        return false;
    move_actor_to(world, actor, to);
    return true;
}

void handle_player_move(struct world *world, struct actor *body,
                        struct point from)
{
    struct player *player = actor_get_player(world, body);
    const bool is_diagonal =
        from.x != body->position.x && from.y != body->position.y;
    *(is_diagonal ? &player->progress.diagonal_steps
                  : &player->progress.straight_steps) +=
        chebyshev_distance(from, body->position);
    perks_handle_move(world, player);
    collect_gem(world, player, body->position);
}

/* Assigns `mechanics.alarm_mind` to the wild predators near `position`. */
static void raise_alarm(struct world *world, struct point position)
{
    struct point nearby[SPATIAL_INDEX_MAX_RESULTS];
    const int count =
        spatial_index_query(&world->actor_index, world->rules.all_species,
                            position, SPATIAL_INDEX_MAX_RADIUS, nearby);
    for (int i = 0; i < count; i++) {
        struct actor *actor = world_get_actor_at(world, nearby[i]);
        if (!actor->player_number && actor_get_species(world, actor)->prey_mask)
            actor_set_mind(actor, world->mechanics.alarm_mind);
    }
}

void collect_gem(struct world *world, struct player *player,
                 struct point position)
{
    if (grid_get_kind(&world->tiles, position) != TILE_GEM)
        return;
    reward_body(world, player);
    world_set_tile(world, position, TILE_FLOOR);
    player->progress.gem_count++;
    if (world->mechanics.alarm_mind)
        raise_alarm(world, position);
    world_emit_event(world, EVENT_GEM, player_get_body(world, player), nullptr)
        ->position = position;
}
