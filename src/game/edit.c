#include "game/edit.h"

#include "game/progression.h"
#include "world/fog.h"
#include "world/mechanics/trips.h"
#include "world/nests.h"
#include "world/spirit.h"

#include <assert.h>
#include <inttypes.h>

static void remove_bolts_at(struct world *world, struct point position)
{
    int kept_count = 0;
    for (int i = 0; i < world->bolts.count; i++)
        if (!point_is_equal(world->bolts.items[i].position, position))
            world->bolts.items[kept_count++] = world->bolts.items[i];
    world->bolts.count = kept_count;
}

static bool set_impassable_error(const struct world *world, int tile,
                                 struct point position, int species,
                                 struct error *error)
{
    return error_set(error, "The %s at %d,%d is impassable for the %s.",
                     world->rules.tiles[tile].display_name, position.x,
                     position.y, world->rules.species[species].name);
}

static bool set_occupied_error(const struct world *world,
                               const struct actor *occupant,
                               struct error *error)
{
    return error_set(error, "Cell %d,%d is occupied by the %s.",
                     occupant->position.x, occupant->position.y,
                     actor_get_species(world, occupant)->name);
}

static bool set_player_on_exit_error(struct point position, struct error *error)
{
    return error_set(error, "Cell %d,%d cannot hold both a player and an exit.",
                     position.x, position.y);
}

static bool set_tile(struct world *world, struct point position, int tile,
                     struct error *error)
{
    const struct actor *actor = world_get_actor_at(world, position);
    if (world_is_player(world, actor) && tile == TILE_EXIT)
        return set_player_on_exit_error(position, error);
    if (actor &&
        !ruleset_can_stand_on(&world->rules, tile,
                              actor_get_species(world, actor)->passable_tiles))
        return set_occupied_error(world, actor, error);
    if (mask_has(world->rules.opaque_tiles, tile))
        remove_bolts_at(world, position);
    world_set_tile(world, position, tile);
    fog_reveal_tile(world, position);
    return true;
}

static bool check_placement(const struct world *world, struct point position,
                            int species, struct error *error)
{
    const struct actor *occupant = world_get_actor_at(world, position);
    if (occupant)
        return set_occupied_error(world, occupant, error);
    if (!world_can_place(world, species, position))
        return set_impassable_error(world,
                                    grid_get_kind(&world->tiles, position),
                                    position, species, error);
    if (world->actors.count >= WORLD_MAX_ACTORS)
        return error_set(error, "The actor count is at its limit of %d.",
                         WORLD_MAX_ACTORS);
    if (world->last_id == UINT32_MAX)
        return error_set(error,
                         "Actor ids are exhausted: last-id is %" PRIu32 ".",
                         world->last_id);
    return true;
}

static bool add_actor(struct world *world, struct command *command,
                      struct error *error)
{
    if (!check_placement(world, command->position, command->species, error))
        return false;
    command->actor_id =
        world_add_actor(world, command->species, command->position)->id;
    return true;
}

static bool move_player(struct level *level, int default_mind,
                        struct command *command, struct error *error)
{
    struct world *world = &level->world;
    struct player *player = &world->players[command->player_index];
    struct actor *previous_body = player_get_body(world, player);
    const int species = previous_body ? previous_body->species : HUMAN;
    const int mind = previous_body ? previous_body->mind : default_mind;
    if (!check_placement(world, command->position, species, error))
        return false;
    if (grid_get_kind(&world->tiles, command->position) == TILE_EXIT)
        return set_player_on_exit_error(command->position, error);
    if (previous_body)
        world_remove_actor(world, previous_body);
    if (!world->player_count)
        world_set_player_count(world, 1);
    command->actor_id =
        level_add_player(level, player, species, command->position, mind)->id;
    return true;
}

static bool clear_cell(struct world *world, struct command *command,
                       struct error *error)
{
    struct actor *actor = world_get_actor_at(world, command->position);
    if (!actor) {
        command->kind = COMMAND_SET_TILE;
        command->tile = TILE_FLOOR;
        return set_tile(world, command->position, command->tile, error);
    }
    if (world_is_player(world, actor))
        return error_set(error,
                         "The %s at %d,%d is a player: it cannot be removed.",
                         actor_get_species(world, actor)->name,
                         actor->position.x, actor->position.y);
    command->actor_id = actor->id;
    world_remove_actor(world, actor);
    return true;
}

static void possess_actor(struct world *world, int mind,
                          const struct command *command)
{
    struct player *player = &world->players[command->player_index];
    struct actor *actor = world_find_by_id(world, command->actor_id);
    assert(actor);
    if (!world->player_count)
        world_set_player_count(world, 1);
    if (world_is_player(world, actor) &&
        actor != player_get_body(world, player))
        world_release_body(world, actor);
    player_enter_body(world, player, actor, mind);
    player->progress.worn_species |= BIT(actor->species);
}

static void assign_mind(struct level *level, const struct command *command)
{
    for (int species = 0; species < level->world.rules.species_count; species++)
        if (command->scope == EDIT_SCOPE_ALL ||
            (command->scope == EDIT_SCOPE_SPECIES &&
             species == command->species))
            level_set_species_mind(level, species, command->mind);
    struct actor *actor = world_find_by_id(&level->world, command->actor_id);
    if (actor)
        actor_set_mind(actor, command->mind);
}

static bool set_goal(struct world *world, int mind,
                     const struct command *command, struct error *error)
{
    const int tile = grid_get_kind(&world->tiles, command->position);
    if (!mask_has(world->rules.species[command->species].passable_tiles, tile))
        return set_impassable_error(world, tile, command->position,
                                    command->species, error);
    for (int i = 0; i < world->actors.count; i++) {
        struct actor *actor = &world->actors.items[i];
        const bool is_in_scope = command->scope == EDIT_SCOPE_ALL ||
                                 (command->scope == EDIT_SCOPE_SPECIES &&
                                  actor->species == command->species);
        if (actor->id == command->actor_id ||
            (is_in_scope && !world_is_player(world, actor))) {
            actor_set_mind(actor, mind);
            actor_set_goal(world, actor, command->position);
        }
    }
    return true;
}

static bool dispatch_edit(struct level *level,
                          const struct mind_registry *registry,
                          struct command *command, struct error *error)
{
    struct world *world = &level->world;
    switch (command->kind) {
    case COMMAND_SET_TILE:
        return set_tile(world, command->position, command->tile, error);
    case COMMAND_ADD_ACTOR:
        return add_actor(world, command, error);
    case COMMAND_MOVE_PLAYER:
        return move_player(level, registry->keyboard_index, command, error);
    case COMMAND_CLEAR_CELL:
        return clear_cell(world, command, error);
    case COMMAND_SET_GOAL:
        return set_goal(world, registry_find_mind(registry, "seek"), command,
                        error);
    case COMMAND_POSSESS_ACTOR:
        possess_actor(world, registry->keyboard_index, command);
        return true;
    default:
        assert(command->kind == COMMAND_ASSIGN_MIND);
        assign_mind(level, command);
        return true;
    }
}

bool edit_apply(struct level *level, const struct mind_registry *registry,
                struct command *command, struct error *error)
{
    if (!dispatch_edit(level, registry, command, error))
        return false;
    progression_reopen_game(level,
                            &level->world.players[command->player_index]);
    nests_assign_species(&level->world);
    level->world.events.count = 0;
    return true;
}

struct point edit_find_free_cell(const struct world *world, int species,
                                 bool is_player, struct point center)
{
    const struct grid *tiles = &world->tiles;
    for (int radius = 0; radius < tiles->width || radius < tiles->height;
         radius++)
        for (int dy = -radius; dy <= radius; dy++)
            for (int dx = -radius; dx <= radius;
                 dx += abs(dy) == radius ? 1 : 2 * radius) {
                const struct point cell =
                    point_make(center.x + dx, center.y + dy);
                if (grid_contains(tiles, cell) &&
                    world_can_place(world, species, cell) &&
                    !(is_player && grid_get_kind(tiles, cell) == TILE_EXIT))
                    return cell;
            }
    return NO_POINT;
}

void edit_displace_actor(struct world *world, struct actor *actor)
{
    const struct point position = edit_find_free_cell(
        world, actor->species, world_is_player(world, actor), actor->position);
    if (point_is_valid(position))
        world_relocate_actor(world, actor, position);
}
