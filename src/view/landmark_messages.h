/* Log messages for dungeon landmarks: exits, shrines and the rival. */
#ifndef VIEW_LANDMARK_MESSAGES_H
#define VIEW_LANDMARK_MESSAGES_H

#include "level/level.h"
#include "view/message_log.h"

/* Describes each labelled exit and lists each shrine's offers when `player`
 * first sees them on a level, and explains a rival at its first sighting. */
void log_landmarks(struct message_log *log, const struct world *world,
                   const struct player *player,
                   const struct mind_registry *registry);

#endif
