/* Message text for the events of a tick. */
#ifndef VIEW_EVENT_MESSAGES_H
#define VIEW_EVENT_MESSAGES_H

#include "level/level.h"
#include "minds/registry.h"
#include "view/message_log.h"

/* Logs the events and landmarks of the last tick that `player` can see. The
 * screen and the bot protocol share these messages. */
void log_tick(struct message_log *log, const struct level *level,
              const struct player *player,
              const struct mind_registry *registry);

/* Logs the `win` and `lose` lines of `world`, if it has any. */
void log_goals(struct message_log *log, const struct world *world);

#endif
