#include "game/initial_level.h"

#include "game/edit.h"
#include "game/game.h"
#include "game/progression.h"
#include "level/snapshot.h"
#include "mapfile/load.h"
#include "world/spirit.h"

#include <assert.h>
#include <string.h>

void initial_level_set(struct game *game, const struct level *level)
{
    struct initial_level *initial = &game->initial;
    free(initial->base);
    initial->base = snapshot_create(level);
    initial->is_mid_game = level->world.tick > 0;
    source_free(&initial->stored);
    initial->edits.count = game->level.edit_count = 0;
}

/* Returns true if a line of `source` starts with `prefix`. */
static bool has_line_prefix(const struct source *source, const char *prefix)
{
    const size_t length = strlen(prefix);
    const char *end = source->text + source->size;
    for (const char *line = source->text;
         (line = memchr(line, '\n', (size_t)(end - line))); line++)
        if ((size_t)(end - line) > length &&
            memcmp(line + 1, prefix, length) == 0)
            return true;
    return false;
}

void initial_level_read_file(struct game *game, const char *path,
                             const struct settings *settings)
{
    struct initial_level *initial = &game->initial;
    struct error ignored;
    if (!source_open_file(&initial->stored, path, &ignored) ||
        !initial->stored.size)
        return;
    initial->stored.name = "initial level"; /* `path` need not outlive `game` */
    initial->settings = settings;
    initial->is_mid_game = has_line_prefix(&initial->stored, "clock tick=");
    game->level.is_edited |= has_line_prefix(&initial->stored, "handmade\n");
}

void initial_level_advance(struct game *game, bool is_exported)
{
    struct initial_level *initial = &game->initial;
    initial_level_set(game, &game->level);
    initial->base_revision = ++initial->last_revision;
    if (is_exported)
        initial->exported_revision = initial->base_revision;
}

bool initial_level_is_exported(const struct game *game)
{
    return initial_level_get_revision(game) == game->initial.exported_revision;
}

void initial_level_free(struct initial_level *initial)
{
    free(initial->base);
    source_free(&initial->stored);
    free(initial->edits.items);
    *initial = (struct initial_level){};
}

void initial_level_log_command(struct game *game, const struct command *command)
{
    struct initial_level *initial = &game->initial;
    if (!initial->base)
        return;
    assert(game->level.edit_count <= initial->edits.count);
    initial->edits.count = game->level.edit_count++;
    VECTOR_PUSH(initial->edits) = (struct logged_command){
        .command = *command, .revision = ++initial->last_revision};
}

unsigned initial_level_get_revision(const struct game *game)
{
    const int count = game->level.edit_count;
    return count ? game->initial.edits.items[count - 1].revision
                 : game->initial.base_revision;
}

/* Moves any occupant off command->position, or else changes that position to
 * the nearest free cell. Returns false if there is none. */
static bool prepare_placement(struct world *world, struct command *command)
{
    const bool is_player = command->kind == COMMAND_MOVE_PLAYER;
    const struct actor *body =
        player_get_body(world, &world->players[command->player_index]);
    const int species = !is_player ? command->species
                        : body     ? body->species
                                   : HUMAN;
    struct actor *occupant = world_get_actor_at(world, command->position);
    if (occupant)
        edit_displace_actor(world, occupant);
    command->position =
        edit_find_free_cell(world, species, is_player, command->position);
    if (!point_is_valid(command->position))
        return false;
    /* Later commands refer to the new actor by this id. */
    if (command->actor_id > world->last_id)
        world->last_id = command->actor_id - 1;
    return true;
}

/* Applies `command`, which was logged at a later tick, to the initial state.
 * Returns false if it does not apply, as when its actor was born later. */
static bool replay_command(struct level *level,
                           const struct mind_registry *registry,
                           struct command command)
{
    struct world *world = &level->world;
    struct error ignored;
    const struct actor *actor = nullptr;
    switch (command.kind) {
    case COMMAND_SET_TILE:
        if (edit_apply(level, registry, &command, &ignored))
            return true;
        /* The occupant had left the cell by the time of the edit. */
        edit_displace_actor(world, world_get_actor_at(world, command.position));
        break;
    case COMMAND_ADD_ACTOR:
    case COMMAND_MOVE_PLAYER:
        if (!prepare_placement(world, &command))
            return false;
        break;
    case COMMAND_CLEAR_CELL:
        actor = world_find_by_id(world, command.actor_id);
        if (!actor)
            return false;
        command.position = actor->position;
        break;
    case COMMAND_POSSESS_ACTOR:
        actor = world_find_by_id(world, command.actor_id);
        if (!actor ||
            grid_get_kind(&world->tiles, actor->position) == TILE_EXIT)
            return false;
        break;
    default:
        break;
    }
    return edit_apply(level, registry, &command, &ignored);
}

/* Returns a snapshot of game->initial.stored, or nullptr if that is empty or
 * invalid. The caller frees it. */
static struct snapshot *load_stored_snapshot(const struct game *game)
{
    const struct load_request request = {.source = &game->initial.stored,
                                         .registry = &game->registry,
                                         .options = game->initial.settings};
    struct level level;
    struct error ignored;
    if (!game->initial.stored.buffer ||
        !load_level(&level, nullptr, &request, &ignored))
        return nullptr;
    /* A crash can leave the save and this file at different levels of a
     * campaign. */
    struct snapshot *snapshot =
        level.progress.depth == game->level.progress.depth
            ? snapshot_create(&level)
            : nullptr;
    level_free(&level);
    return snapshot;
}

struct level initial_level_build(const struct game *game)
{
    assert(game->initial.base);
    struct level level = game->level;
    level.world = (struct world){.rules = game->level.world.rules};
    struct snapshot *stored = load_stored_snapshot(game);
    snapshot_restore(stored ? stored : game->initial.base, &level);
    free(stored);
    for (int i = 0; i < game->level.edit_count; i++) {
        if (!replay_command(&level, &game->registry,
                            game->initial.edits.items[i].command))
            continue;
        update_player_views(&level.world);
        progression_check_initial_win(&level);
    }
    level.edit_count = game->level.edit_count;
    return level;
}
