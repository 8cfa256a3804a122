/* Rewind history, used outside the dungeon. It stores snapshots and each tick's
 * keys, and reaches any tick by re-simulating from a snapshot. When memory is
 * full, older checkpoints are merged. */
#ifndef GAME_REWIND_H
#define GAME_REWIND_H

#include "game/game.h"

constexpr int REWIND_MAX_BYTES = 56 << 20;
constexpr int REWIND_MAX_TICKS = 10 * 60 * TICKS_PER_SECOND;

/* A snapshot and the keys of the following ticks, with no edit between them. */
struct checkpoint {
    struct snapshot *snapshot;
    size_t size;
    int32_t tick;
    bool is_after_edit; /* An edit separates it from the previous checkpoint. */
    VECTOR(struct player_keys) keys; /* one element per tick */
};

struct history_position {
    int checkpoint_index, tick_offset;
};

struct rewind {
    /* Oldest first; empty if one snapshot exceeds REWIND_MAX_BYTES. */
    VECTOR(struct checkpoint) checkpoints;
    size_t used_bytes;
    struct history_position position;
    unsigned edit_revision; /* the game's value at `position` */
    /* Optional. Polled during a seek, which stops at the last tick that it
     * re-simulated once this returns true. */
    bool (*is_interrupted)(void);
};

void rewind_init(struct rewind *rewind, const struct game *game);
void rewind_free(struct rewind *rewind);

/* Calls game_tick() and logs `keys`. Discards the redo history. */
[[nodiscard]] enum tick_status rewind_run_tick(struct rewind *rewind,
                                               struct game *game,
                                               struct player_keys keys);

/* Seeks by `ticks` (negative is backward), clamped to the history. If edits
 * followed the last tick, -1 undoes only those. With bots, whose responses
 * cannot be reproduced, it stops only at snapshots. Returns false if `game` is
 * unchanged. */
[[nodiscard]] bool rewind_seek(struct rewind *rewind, struct game *game,
                               int ticks);

/* Returns the number of ticks that can be redone: 0 if only edits can, -1 if
 * nothing can. */
int rewind_get_redo_ticks(const struct rewind *rewind, const struct game *game);

#endif
