/* Log messages for shrines, allies, plates, burnout and hazards. */
#ifndef VIEW_MECHANIC_MESSAGES_H
#define VIEW_MECHANIC_MESSAGES_H

#include "level/level.h"
#include "view/message_log.h"

/* Logs the last tick's events of the optional rules, and explains each of those
 * rules on its first occurrence for `player`. */
void log_mechanic_events(struct message_log *log, const struct world *world,
                         const struct player *player,
                         const struct mind_registry *registry);

#endif
