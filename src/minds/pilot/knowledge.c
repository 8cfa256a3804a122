#include "minds/pilot/knowledge.h"

#include "minds/reachability.h"

#include "world/contact.h"

#include "world/mechanics/goals.h"
#include "world/mechanics/seals.h"

#include "world/spirit.h"

#include <string.h>

/* Stall cost at which the pilot stops waiting at a nest. */
constexpr int NEST_WAIT_COST_LIMIT = 600;

static uint64_t get_winning_tiles(const struct world *world)
{
    if (!world->has_fog)
        return goals_get_target_tiles(world);
    if (!goals_has_explicit_win(world))
        return BIT(TILE_EXIT) | BIT(TILE_GEM);
    uint64_t tiles = 0;
    for (int i = 0; i < world->goals.count; i++)
        tiles |= goal_types[world->goals.items[i].kind].target_tiles;
    return tiles;
}

uint64_t get_possible_goal_tiles(const struct world *world,
                                 const struct player *player)
{
    if (player->is_rival)
        return BIT(TILE_SEALED_EXIT);
    const uint64_t tiles = get_winning_tiles(world);
    return mask_has(tiles, TILE_EXIT) ? tiles | BIT(TILE_SEALED_EXIT) : tiles;
}

bool can_be_stuck(const struct pilot_context *context)
{
    return context->goal_tiles && !context->player->is_rival &&
           !goals_has_passive_win(context->world) &&
           !get_due_defeat_count(context->world);
}

bool has_seen_tile(const struct pilot_context *context, int kind)
{
    return memchr(context->tiles->cells, kind,
                  grid_get_cell_count(context->tiles));
}

bool has_known_host(const struct pilot_context *context)
{
    for (int i = 0; i < context->world->rules.species_count; i++)
        if (point_is_valid(context->player->last_seen[i]))
            return true;
    return false;
}

bool can_pass_through(const struct pilot_context *context,
                      const struct actor *other)
{
    return !world_is_player(context->world, other) &&
           can_swap_with(context->world, context->self, other);
}

void list_visible_actors(const struct pilot_context *context,
                         struct actor_list *list)
{
    const struct world *world = context->world;
    struct point nearby[SPATIAL_INDEX_MAX_RESULTS];
    const int count = spatial_index_query(
        &world->actor_index, world->rules.all_species, context->self->position,
        SPATIAL_INDEX_MAX_RADIUS, nearby);
    list->count = 0;
    for (int i = 0; i < count; i++)
        if (!point_is_equal(nearby[i], context->self->position) &&
            fov_contains(&context->player->fov, nearby[i]))
            list->items[list->count++] = world_get_actor_at(world, nearby[i]);
}

void index_known_hosts(const struct pilot_context *context,
                       struct spatial_index *hosts)
{
    const struct world *world = context->world;
    if (!world->has_fog) {
        index_all_hosts(hosts, world);
        return;
    }
    spatial_index_init(hosts, context->tiles, world->rules.species_count);
    const bool includes_sightings =
        context->memory->stall_cost < LAST_SEEN_COST_LIMIT;
    for (int i = 0; i < world->nests.count; i++) {
        const struct nest *nest = &world->nests.items[i];
        /* Predators may be killing each new member of a nest. */
        const bool has_timed_out =
            context->memory->stall_cost >= NEST_WAIT_COST_LIMIT &&
            context->memory->aim == AIM_HOST &&
            context->memory->subject == nest->species &&
            point_is_within(nest->position, context->self->position,
                            player_get_hop_range(context->player));
        if (nest->target_count && !has_timed_out &&
            flood_get_lead(world, nest->position) >= MIN_HOST_LEAD &&
            grid_get_kind(context->tiles, nest->position) == TILE_NEST)
            spatial_index_add(hosts, nest->species, nest->position);
    }
    for (int species = 0;
         includes_sightings && species < world->rules.species_count; species++)
        if (point_is_valid(context->player->last_seen[species]) &&
            flood_get_lead(world, context->player->last_seen[species]) >=
                MIN_HOST_LEAD)
            spatial_index_add(hosts, species,
                              context->player->last_seen[species]);
    struct actor_list visible;
    list_visible_actors(context, &visible);
    for (int i = 0; includes_sightings && i < visible.count; i++)
        if (!world_is_player(world, visible.items[i]))
            spatial_index_add(hosts, visible.items[i]->species,
                              visible.items[i]->position);
}
