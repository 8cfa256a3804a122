/* An external program as a mind: one request line and one response line per
 * tick. */
#ifndef BOT_BOT_H
#define BOT_BOT_H

#include "base/error.h"
#include "bot/exchange.h"
#include "bot/observer.h"
#include "minds/registry.h"

/* Registers a mind from `definition`, "NAME=COMMAND". The process starts on the
 * first request. A `timeout_ms` of 0 disables the timeout. Returns nullptr,
 * with `registry` unchanged, on error. `registry` must outlive the bot. */
[[nodiscard]] struct bot *bot_create(struct mind_registry *registry,
                                     const char *definition, int64_t timeout_ms,
                                     struct error *error);

/* Also terminates the process and all its descendants. */
void bot_free(struct bot *bot);

int bot_get_mind_index(const struct bot *bot);

/* Call after any change outside a tick. The next request includes the level's
 * map and rules. */
void bot_invalidate_map(struct bot *bot);

/* Call after each tick, to collect the messages for the next request. */
void bot_observe_tick(struct bot *bot, const struct level *level);

/* Sends the last line, which has the outcome, and terminates the process. A
 * later request starts a new process. No effect on a bot that has failed. */
void bot_finish_game(struct bot *bot, const struct bot_scene *scene);

/* Sends a request for the bot's ready actors, or polls for the pending
 * response. After BOT_READY the bot's mind returns the response's flags. After
 * BOT_FAILED the bot is stopped permanently. */
[[nodiscard]] enum bot_status
bot_poll(struct bot *bot, const struct bot_scene *scene, struct error *error);

/* After BOT_FAILED: returns true if the command could not be run, or exited
 * without reading its first request. */
bool bot_has_failed_to_start(const struct bot *bot);

/* The next three functions replace bot_poll() in a shared game, whose ticks do
 * not wait for a response. */

bool bot_is_awaiting_response(const struct bot *bot);

/* Sends a request for `actor` alone, whose mind must be the bot. */
[[nodiscard]] bool bot_send_actor_request(struct bot *bot,
                                          const struct bot_scene *scene,
                                          const struct actor *actor,
                                          struct error *error);

/* Polls for the pending response. With BOT_READY, sets `*flags` and the bot's
 * note in the registry. */
[[nodiscard]] enum bot_status
bot_poll_actor_response(struct bot *bot, uint8_t *flags, struct error *error);

/* Returns the number of entries stored in `fds`: 0 unless a response is
 * pending. */
int bot_get_poll_fds(const struct bot *bot,
                     struct pollfd fds[BOT_POLL_FD_COUNT]);

#endif
