/* Lives, depth and score. Every transition of a loaded level's outcome is here.
 */
#ifndef GAME_PROGRESSION_H
#define GAME_PROGRESSION_H

#include "level/level.h"

constexpr int GEMS_PER_LIFE = 40;

/* On a last level outside the dungeon, sets OUTCOME_WON if a player is already
 * on an exit. */
void progression_check_initial_win(struct level *level);

/* Applies the events of the last step. `is_stuck` means that no player's mind
 * can make progress. Emits EVENT_LEVEL if it replaces the world. */
void progression_handle_events(struct level *level,
                               const struct mind_registry *registry,
                               bool is_stuck);

/* Regenerates the current level of the dungeon, which costs one life for each
 * player that has a body. No effect once the game is over. */
void progression_restart_level(struct level *level,
                               const struct mind_registry *registry);

/* Carries the players and totals of `previous` over to `level`, the next of a
 * campaign, which has the same players. Emits EVENT_LEVEL. */
void progression_continue_campaign(struct level *level,
                                   const struct level *previous,
                                   const struct mind_registry *registry);

/* Sets OUTCOME_ERROR, after a bot's failure. */
void progression_set_error(struct level *level);

/* Replaces `outcome`, which is OUTCOME_STUCK or OUTCOME_ERROR, with
 * OUTCOME_RUNNING. No effect if the level has another outcome. */
void progression_clear_outcome(struct level *level, enum outcome outcome);

/* Sets OUTCOME_RUNNING and gives `editor` one life, after an edit. No effect if
 * the level has a goal and `editor` has no body. */
void progression_reopen_game(struct level *level, struct player *editor);

/* Returns true if the outcome is OUTCOME_WON or OUTCOME_DIED. */
bool progression_is_over(const struct level *level);

/* Sums the points for cleared levels, gems, and lives left after a win. */
long progression_compute_score(const struct level *level,
                               const struct player *player);

/* Returns the cause of the first player's last death: a species' name,
 * "hunger", "burnout" or "restart"; or else the name of the goal that lost the
 * game. Returns nullptr unless the game is lost. */
const char *progression_get_loss_cause(const struct level *level);

#endif
