/* The list of actors in a bot's request. */
#ifndef BOT_ENTRIES_H
#define BOT_ENTRIES_H

#include "bot/protocol.h"

/* Sorted by id. */
typedef VECTOR(struct bot_request_entry) bot_entry_vector;

/* Returns the entry with the id of `actor`, or nullptr. */
struct bot_request_entry *bot_entries_find(const bot_entry_vector *entries,
                                           const struct actor *actor);

/* Replaces `entries` with `actor` alone. */
void bot_entries_set_actor(bot_entry_vector *entries, const struct world *world,
                           const struct actor *actor);

/* Replaces `entries` with the actors of `mind` in `world->ready_actors`. */
void bot_entries_collect_ready(bot_entry_vector *entries,
                               const struct world *world, int mind);

/* Replaces `entries`, those of the previous request, with those of the last
 * one: all living actors of `mind`, the entries that have died since, and the
 * last body of each dead player in `observer`. */
void bot_entries_collect_last(bot_entry_vector *entries,
                              const struct world *world, int mind,
                              const struct observer *observer);

/* Call when the level changes, because ids are unique only within a level.
 * bot_entries_collect_last() then does not list `entries` as dead. */
void bot_entries_invalidate(bot_entry_vector *entries);

#endif
