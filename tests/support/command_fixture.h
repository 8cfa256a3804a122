/* Shorthands for commands that the first player issues. */
#ifndef TESTS_COMMAND_FIXTURE_H
#define TESTS_COMMAND_FIXTURE_H

#include "game/command.h"
#include "game/game.h"

static inline bool fixture_set_tile(struct game *game, struct point position,
                                    int tile, struct error *error)
{
    return command_apply(game,
                         (struct command){.kind = COMMAND_SET_TILE,
                                          .position = position,
                                          .tile = tile},
                         error);
}

static inline bool fixture_add_actor(struct game *game, struct point position,
                                     int species, struct error *error)
{
    return command_apply(game,
                         (struct command){.kind = COMMAND_ADD_ACTOR,
                                          .position = position,
                                          .species = species},
                         error);
}

static inline bool fixture_move_player(struct game *game, struct point position,
                                       struct error *error)
{
    return command_apply(
        game,
        (struct command){.kind = COMMAND_MOVE_PLAYER, .position = position},
        error);
}

static inline bool fixture_clear_cell(struct game *game, struct point position,
                                      struct error *error)
{
    return command_apply(
        game,
        (struct command){.kind = COMMAND_CLEAR_CELL, .position = position},
        error);
}

static inline void fixture_possess_actor(struct game *game,
                                         const struct actor *actor)
{
    command_apply_valid(game, (struct command){.kind = COMMAND_POSSESS_ACTOR,
                                               .actor_id = actor->id});
}

static inline void fixture_assign_mind(struct game *game,
                                       const struct actor *actor,
                                       enum edit_scope scope, int mind)
{
    command_apply_valid(game, (struct command){.kind = COMMAND_ASSIGN_MIND,
                                               .actor_id = actor->id,
                                               .mind = mind,
                                               .scope = scope});
}

static inline void fixture_restart_level(struct game *game)
{
    command_apply_valid(game, (struct command){.kind = COMMAND_RESTART});
}

#endif
