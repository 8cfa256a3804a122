/* The entry point for changes to a running game outside a tick. */
#ifndef GAME_COMMAND_H
#define GAME_COMMAND_H

#include "base/error.h"
#include "world/player.h"

struct game;

/* Each comment names the fields of struct command that the kind reads. */
enum command_kind {
    /* Sandbox edits, which the dungeon rejects. */
    COMMAND_SET_TILE,      /* position, tile */
    COMMAND_ADD_ACTOR,     /* position, species */
    COMMAND_MOVE_PLAYER,   /* position; a player without a body gets a human */
    COMMAND_CLEAR_CELL,    /* position: removes its actor, or else its tile */
    COMMAND_POSSESS_ACTOR, /* actor_id; selects the keyboard mind */
    COMMAND_ASSIGN_MIND,   /* actor_id, mind, scope */
    COMMAND_SET_GOAL,      /* actor_id, position, scope; selects `seek` */

    /* name, mind. Adds a player; player_index must equal
     * join_get_player_index(). */
    COMMAND_JOIN,
    COMMAND_RENAME_PLAYER,   /* name */
    COMMAND_SET_PLAYER_MIND, /* mind, keeps_memory */
    COMMAND_SELECT_MARK,     /* as FLAGS_NEXT_MARK, but takes no tick */
    COMMAND_RESUME,          /* clears OUTCOME_STUCK */
    /* In the dungeon, regenerates the level and costs every player one life.
     * Elsewhere, restores game->initial. */
    COMMAND_RESTART,
    COMMAND_KIND_COUNT
};

/* The actors that COMMAND_ASSIGN_MIND and COMMAND_SET_GOAL affect. A player's
 * body is affected only if it is the selected actor. */
enum edit_scope {
    EDIT_SCOPE_ACTOR,
    EDIT_SCOPE_SPECIES,
    EDIT_SCOPE_ALL,
    EDIT_SCOPE_COUNT
};

/* Plain data with no pointers. Fields that `kind` does not read must be 0. */
struct command {
    enum command_kind kind;
    int player_index; /* the issuer; 0 in a world without players */
    struct point position;
    uint32_t actor_id;
    int tile, species, mind; /* indexes in the ruleset and the registry */
    enum edit_scope scope;
    bool keeps_memory; /* the body's mind state is not reset */
    char name[PLAYER_NAME_SIZE];
};

/* Validates `command`, which may be untrusted, and applies it. On failure, sets
 * `error` and leaves `game` unchanged. Allowed after TICK_PENDING. */
[[nodiscard]] bool command_apply(struct game *game, struct command command,
                                 struct error *error);

/* Like command_apply(), for a command that the caller knows to be valid, which
 * is asserted. */
void command_apply_valid(struct game *game, struct command command);

#endif
