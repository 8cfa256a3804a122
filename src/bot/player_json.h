/* Serializes the player-only members of a request: status and terrain. */
#ifndef BOT_PLAYER_JSON_H
#define BOT_PLAYER_JSON_H

#include "base/json.h"
#include "bot/observer.h"

/* Writes an actor's `player` object, and records the terrain as sent. */
void player_json_write_status(struct json_writer *json,
                              const struct bot_scene *scene,
                              struct player_observer *state, int player_index);

/* Writes `players`: the public totals of every contestant. */
void player_json_write_scoreboard(struct json_writer *json,
                                  const struct bot_scene *scene);

#endif
