#include "game/command.h"

#include "game/edit.h"
#include "game/game.h"
#include "game/join.h"
#include "game/progression.h"
#include "world/spirit.h"

#include <assert.h>
#include <inttypes.h>

static bool check_index(const char *field_name, int value, int count,
                        struct error *error)
{
    return (value >= 0 && value < count) ||
           error_set(error, "%s=%d is outside the range 0 to %d", field_name,
                     value, count - 1);
}

static bool check_mind_index(const struct game *game, int mind_index,
                             struct error *error)
{
    return minds_is_valid_index(&game->registry, &game->level.world.rules,
                                mind_index) ||
           error_set(error, "mind=%d is not the index of a mind", mind_index);
}

static bool check_player_index(const struct world *world,
                               const struct command *command,
                               struct error *error)
{
    if (command->kind != COMMAND_JOIN)
        return check_index("player_index", command->player_index,
                           world->player_count ? world->player_count : 1,
                           error);
    return command->player_index == join_get_player_index(world) ||
           error_set(error,
                     "player_index=%d differs from the next free index, %d",
                     command->player_index, join_get_player_index(world));
}

static bool check_field_ranges(const struct game *game,
                               const struct command *command,
                               struct error *error)
{
    const struct world *world = &game->level.world;
    return check_index("kind", (int)command->kind, COMMAND_KIND_COUNT, error) &&
           check_player_index(world, command, error) &&
           check_index("x", command->position.x, world->tiles.width, error) &&
           check_index("y", command->position.y, world->tiles.height, error) &&
           check_index("tile", command->tile, world->rules.tile_count, error) &&
           check_index("species", command->species, world->rules.species_count,
                       error) &&
           check_mind_index(game, command->mind, error) &&
           check_index("scope", (int)command->scope, EDIT_SCOPE_COUNT, error);
}

static bool apply_edit(struct game *game, struct command *command,
                       struct error *error)
{
    struct level *level = &game->level;
    if (level_is_dungeon(level))
        return error_set(error, "cannot edit a dungeon level (depth=%d)",
                         level->progress.depth);
    if (command->kind == COMMAND_POSSESS_ACTOR ||
        command->kind == COMMAND_ASSIGN_MIND ||
        command->kind == COMMAND_SET_GOAL) {
        const struct actor *actor =
            world_find_by_id(&level->world, command->actor_id);
        if (!actor)
            return error_set(error, "no actor has actor_id=%" PRIu32,
                             command->actor_id);
        command->species = actor->species;
    }
    if (!edit_apply(level, &game->registry, command, error))
        return false;
    level->is_edited = true;
    initial_level_log_command(game, command);
    game_notify_edited(
        game, command->kind == COMMAND_SET_TILE ? command->position : NO_POINT);
    return true;
}

static bool apply_join(struct game *game, const struct command *command,
                       struct error *error)
{
    if (game_is_over(game))
        return error_set(error, "cannot join a game whose outcome is '%s'",
                         outcome_names[game->level.progress.outcome]);
    if (!join_add_player(&game->level, command->name, command->mind, error))
        return false;

    game_notify_changed(game);
    return true;
}

static bool set_player_mind(struct game *game, const struct command *command,
                            struct error *error)
{
    struct world *world = &game->level.world;
    struct player *player = &world->players[command->player_index];
    struct actor *body = player_get_body(world, player);
    if (!body && world->tick >= player->respawn_tick)
        return error_set(error, "the player at player_index=%d has no body",
                         command->player_index);
    if (body && command->keeps_memory)
        body->mind = (uint8_t)command->mind;
    else
        player_set_mind(world, player, command->mind);
    game_notify_changed(game);
    return true;
}

static bool restart_level(struct game *game, struct error *error)
{
    if (level_is_dungeon(&game->level)) {
        progression_restart_level(&game->level, &game->registry);
    } else if (game->initial.base) {
        const struct level initial = initial_level_build(game);
        world_free(&game->level.world);
        game->level = initial;
    } else {
        return error_set(error,
                         "cannot restart depth=%d: no initial level is stored",
                         game->level.progress.depth);
    }
    game_notify_changed(game);
    return true;
}

static bool select_mark(struct game *game, const struct command *command,
                        struct error *error)
{
    struct world *world = &game->level.world;
    struct player *player = &world->players[command->player_index];
    if (!world->mechanics.has_selection || player->body == NO_ACTOR)
        return error_set(error,
                         "player %d cannot select a mark: that needs a body "
                         "and the selection rule",
                         command->player_index + 1);
    player_select_next_mark(world, player);
    return true;
}

bool command_apply(struct game *game, struct command command,
                   struct error *error)
{
    if (!check_field_ranges(game, &command, error))
        return false;
    switch (command.kind) {
    case COMMAND_JOIN:
        return apply_join(game, &command, error);
    case COMMAND_RENAME_PLAYER:
        if (!join_rename_player(&game->level.world, command.player_index,
                                command.name, error))
            return false;
        game_notify_changed(game);
        return true;
    case COMMAND_SET_PLAYER_MIND:
        return set_player_mind(game, &command, error);
    case COMMAND_RESUME:
        progression_clear_outcome(&game->level, OUTCOME_STUCK);
        game_notify_changed(game);
        return true;
    case COMMAND_SELECT_MARK:
        return select_mark(game, &command, error);
    case COMMAND_RESTART:
        return restart_level(game, error);
    default:
        return apply_edit(game, &command, error);
    }
}

void command_apply_valid(struct game *game, struct command command)
{
    struct error error;
    [[maybe_unused]] const bool is_applied =
        command_apply(game, command, &error);
    assert(is_applied);
}
