#include "mapfile/placement.h"

#include "level/free_cells.h"
#include "mapgen/dungeon_rival.h"
#include "mapgen/dungeon_team.h"
#include "world/fog.h"
#include "world/nests.h"
#include "world/spirit.h"

#include <assert.h>
#include <string.h>

/* Reports an error at location unless position is inside the grid and its tile
 * is in passable_tiles. */
static bool check_position(const struct level_builder *builder,
                           const char *setting_name, struct point position,
                           uint64_t passable_tiles,
                           struct source_location location)
{
    const struct grid *tiles = &builder->level->world.tiles;
    if (!grid_contains(tiles, position))
        return error_set_at(&builder->line_reader, location,
                            "%s %d,%d is outside the %dx%d grid", setting_name,
                            position.x, position.y, tiles->width,
                            tiles->height);
    const int kind = grid_get_kind(tiles, position);
    return ruleset_can_stand_on(builder->rules, kind, passable_tiles) ||
           error_set_at(&builder->line_reader, location,
                        "%s %d,%d is on impassable tile '%s'", setting_name,
                        position.x, position.y,
                        builder->rules->tiles[kind].name);
}

static bool place_exit(struct level_builder *builder, struct point position)
{
    struct world *world = &builder->level->world;
    if (!check_position(builder, "exit", position, ~BIT(TILE_WALL),
                        builder->exit_location))
        return false;
    for (int cell = 0; world->tile_counts[TILE_EXIT]; cell++)
        if (world->tiles.cells[cell] == TILE_EXIT)
            world_set_tile(world, grid_get_position(&world->tiles, cell),
                           TILE_FLOOR);
    world_set_tile(world, position, TILE_EXIT);
    return true;
}

static bool place_player(struct level_builder *builder, struct point position)
{
    struct world *world = &builder->level->world;
    struct actor *body = world_get_first_body(world);
    const int species = body ? body->species : HUMAN;
    if (!check_position(builder, "start", position,
                        world->rules.species[species].passable_tiles,
                        builder->start_location))
        return false;
    const struct actor *other = world_get_actor_at(world, position);
    if (other && other != body)
        return error_set_at(&builder->line_reader, builder->start_location,
                            "start %d,%d is occupied by an actor of species %s",
                            position.x, position.y,
                            actor_get_species(world, other)->name);
    if (body) {
        world_relocate_actor(world, body, position);
        return true;
    }
    body =
        builder_add_actor(builder, species, position, builder->start_location);
    if (body)
        level_enter_host(builder->level, world->players, body,
                         builder->request->registry->keyboard_index);
    return body;
}

static bool place_endpoints(struct level_builder *builder)
{
    const struct world *world = &builder->level->world;
    const struct settings *settings = &builder->settings;
    if (point_is_valid(settings->exit) && !place_exit(builder, settings->exit))
        return false;
    if (!settings->player_count && point_is_valid(builder->options.start))
        return error_set_at(&builder->line_reader, NO_LOCATION,
                            "--start %d,%d needs a player, and the world has "
                            "'player none'; add --player NAME=MIND",
                            settings->start.x, settings->start.y);
    if (point_is_valid(settings->start))
        return place_player(builder, settings->start);
    if (world_get_first_body(world) || builder->report->is_saved_state ||
        !settings->player_count)
        return true;
    const struct point position = find_start_position(world);
    return point_is_valid(position)
               ? place_player(builder, position)
               : error_set_at(
                     &builder->line_reader, START_OF_FILE,
                     "the map has no player start and no free floor cell; "
                     "define floor glyphs with --legend GLYPHS=floor");
}

/* Samples a species without replacement, weighted by remaining[], whose sum is
 * remaining_total. */
static int sample_species(int remaining[], int remaining_total,
                          struct random *random)
{
    int species = 0;
    for (int sample = random_get_below(random, remaining_total);
         sample >= remaining[species];)
        sample -= remaining[species++];
    remaining[species]--;
    return species;
}

/* Selection sampling in one pass over the grid. It leaves the actors in
 * row-major order, which has the best cache locality in the step. */
static bool spawn_actors(struct level_builder *builder)
{
    struct world *world = &builder->level->world;
    int remaining[SPECIES_MAX] = {};
    int remaining_total = 0;
    for (int species = 0; species < world->rules.species_count; species++)
        if (builder->settings.spawn_counts[species] != UNSET)
            remaining_total += remaining[species] =
                builder->settings.spawn_counts[species];
    int free_cell_count = remaining_total ? count_free_cells(world) : 0;
    if (!builder_check_actor_limit(builder, remaining_total,
                                   builder->spawn_location))
        return false;
    if (remaining_total > free_cell_count)
        return error_set_at(&builder->line_reader, builder->spawn_location,
                            "spawn count %d exceeds the %d free cells",
                            remaining_total, free_cell_count);
    struct random random = {hash_combine(world->seed, RANDOM_STREAM_SPAWNS)};
    VECTOR_RESERVE(world->actors, world->actors.count + remaining_total);
    VECTOR_RESERVE(world->cold_fields, world->actors.count + remaining_total);
    for (int cell = 0; remaining_total; cell++)
        if (is_cell_free(world, cell) &&
            random_get_below(&random, free_cell_count--) < remaining_total)
            spawn_initial_actor(
                world, sample_species(remaining, remaining_total--, &random),
                grid_get_position(&world->tiles, cell));
    return true;
}

/* Spawns a body for player near origin or, if that component has no free cell,
 * in the largest one. */
static bool spawn_body(struct level_builder *builder, struct player *player,
                       int species, struct point origin)
{
    struct level *level = builder->level;
    const int mind = builder->request->registry->keyboard_index;
    if (point_is_valid(origin) &&
        level_spawn_body(level, player, species, origin, mind))
        return true;
    origin = find_start_position(&level->world);
    return point_is_valid(origin) &&
           level_spawn_body(level, player, species, origin, mind);
}

/* Returns the position near which the player at `index` gets a body, or
 * NO_POINT. Extra players are spread over the file's players. */
static struct point get_spawn_origin(const struct level_builder *builder,
                                     int index)
{
    const struct world *world = &builder->level->world;
    const int count = builder->file_player_count;
    const struct actor *body = player_get_body(
        world,
        &world->players[index >= count && count > 0 ? index % count : 0]);
    return body ? body->position : NO_POINT;
}

/* Gives player i the body of player i + seed - 1, modulo the player count, so
 * that consecutive seeds give each player each start. */
static void rotate_starts(struct world *world)
{
    assert(world->actors.items); /* every player has a body */
    const int count = world->player_count;
    const int shift =
        (int)((world->seed % (uint64_t)count + (uint64_t)count - 1) %
              (uint64_t)count);
    struct player old_players[PLAYER_MAX];
    int minds[PLAYER_MAX];
    memcpy(old_players, world->players, sizeof old_players);
    for (int i = 0; i < count; i++)
        minds[i] = player_get_mind(world, &world->players[i]);
    for (int i = 0; shift && i < count; i++) {
        struct player *player = &world->players[i];
        const struct player *source = &old_players[(i + shift) % count];
        player->body = source->body;
        player->original_mind = source->original_mind;
        player->start_species = source->start_species;
        player->start_position = source->start_position;
        struct actor *body = player_get_body(world, player);
        body->player_number = (uint8_t)(i + 1);
        actor_set_mind(body, minds[i]);
    }
}

/* Returns true for a new contest whose players come from --player options. */
static bool should_rotate_starts(const struct level_builder *builder)
{
    const struct settings *options = builder->request->options;
    return options->player_count > 1 && options->players[0].mind != UNSET &&
           !builder->report->is_saved_state &&
           !level_is_dungeon(builder->level);
}

/* Replaces the world's players with those of the settings. A player without a
 * body gets one near another player, unless it is dead in the saved state. */
static bool apply_players(struct level_builder *builder)
{
    struct level *level = builder->level;
    struct world *world = &level->world;
    const struct settings *settings = &builder->settings;
    const struct actor *first_body = world_get_first_body(world);
    const int species = first_body ? first_body->species : HUMAN;
    world_set_player_count(
        world, settings->player_count == UNSET ? 1 : settings->player_count);
    for (int i = 0; i < world->player_count; i++) {
        struct player *player = &world->players[i];
        const bool is_saved =
            builder->report->is_saved_state && i < builder->file_player_count;
        if (settings->player_count != UNSET)
            memcpy(player->name, settings->players[i].name, PLAYER_NAME_SIZE);
        if (!is_saved && i > 0 && level_is_dungeon(level))
            team_add_member(level, player, world->players);
        if (!is_saved && player->body == NO_ACTOR &&
            !spawn_body(builder, player, species, get_spawn_origin(builder, i)))
            return error_set_at(
                &builder->line_reader, NO_LOCATION,
                "cannot spawn player '%s': the %dx%d grid has no free cell",
                player->name, world->tiles.width, world->tiles.height);
        struct actor *body = player_get_body(world, player);
        const int mind = builder->report->player_minds[i];
        if (body && mind != UNSET && mind != body->mind)
            actor_set_mind(body, mind);
    }
    if (should_rotate_starts(builder))
        rotate_starts(world);
    return true;
}

/* Rejects a dungeon depth above DUNGEON_DEPTHS, which a progress line can
 * contain because campaigns share the field. */
static bool check_dungeon_depth(const struct level_builder *builder)
{
    const struct level *level = builder->level;
    return !level_is_dungeon(level) ||
           level->progress.depth <= DUNGEON_DEPTHS ||
           error_set_at(&builder->line_reader, START_OF_FILE,
                        "progress depth=%d exceeds the dungeon's limit of %d",
                        level->progress.depth, DUNGEON_DEPTHS);
}

bool placement_finish_level(struct level_builder *builder)
{
    struct world *world = &builder->level->world;
    if (!check_dungeon_depth(builder) || !place_endpoints(builder) ||
        !apply_players(builder) || !spawn_actors(builder))
        return false;
    /* Applied again because the options also override per-actor minds. */
    level_apply_species_minds(builder->level, builder->request->options);

    if (builder->is_generated_dungeon)
        dungeon_add_rival(builder->level, builder->request->registry);
    if (!builder->has_nest_species)
        nests_assign_species(world);
    if (builder->settings.has_fog)
        fog_enable(world);
    update_player_views(world);
    world->events.count = 0;
    return true;
}
