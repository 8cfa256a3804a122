#include "ui/auto_run.h"

#include <assert.h>

static void count_visible_cell(struct run_stop_state *state,
                               const struct world *world,
                               const struct player *player,
                               struct point position)
{
    const struct actor *body = player_get_body(world, player);
    const struct actor *other = world_get_actor_at(world, position);
    state->goal_count += mask_has(BIT(TILE_GEM) | BIT(TILE_EXIT),
                                  grid_get_kind(&world->tiles, position));
    if (other && other != body) {
        state->windup_count += other->state == STATE_WINDUP;
        state->species_mask |= BIT(other->species);
        state->enemy_count +=
            mask_has(world->rules.predators[body->species], other->species);
    }
}

struct run_stop_state auto_run_scan(const struct world *world,
                                    const struct player *player, int heading)
{
    const struct actor *body = player_get_body(world, player);
    assert(body);
    const int radius = player->fov.radius;
    struct run_stop_state state = {.negated_health = -body->health};
    for (int side = 0; side < 2 && !heading_is_diagonal(heading); side++) {
        const struct point side_position =
            point_step(body->position, heading_rotate(heading, side ? 2 : -2));
        if (!ruleset_is_tile_like(&world->rules,
                                  grid_get_kind(&world->tiles, side_position),
                                  TILE_WALL))
            state.open_sides |= BIT(side);
    }
    for (int y = -radius; y <= radius; y++)
        for (int x = -radius; x <= radius; x++) {
            const struct point position =
                point_make(body->position.x + x, body->position.y + y);
            if (grid_contains(&world->tiles, position) &&
                fov_contains(&player->fov, position))
                count_visible_cell(&state, world, player, position);
        }
    return state;
}

bool auto_run_update(struct run_stop_state *state, const struct world *world,
                     const struct player *player, int heading)
{
    const struct actor *body = player_get_body(world, player);
    const struct run_stop_state previous = *state;
    const struct run_stop_state current = auto_run_scan(world, player, heading);
    *state = current;
    state->species_mask |= previous.species_mask;
    return !(current.open_sides & ~previous.open_sides) &&
           !(current.species_mask & ~previous.species_mask) &&
           current.enemy_count <= previous.enemy_count &&
           current.goal_count <= previous.goal_count &&
           current.negated_health <= previous.negated_health &&
           current.windup_count <= previous.windup_count &&
           /* An offer is taken only by a deliberate step. */
           grid_can_step(&world->tiles,
                         actor_get_species(world, body)->passable_tiles &
                             ~BIT(TILE_SHRINE),
                         grid_get_cell(&world->tiles, body->position),
                         heading) &&
           !world_get_actor_at(world, point_step(body->position, heading));
}
