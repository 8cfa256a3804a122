/* Simultaneous movement and collision resolution. */
#ifndef WORLD_MOVEMENT_H
#define WORLD_MOVEMENT_H

#include "world/world.h"

/* Makes room in `world->moves` and `world->move_indexes` for one request from
 * each ready actor. */
void movement_reserve_requests(struct world *world);

/* Executes the requests in `world->moves` for the actors that are still
 * ready. */
void movement_update(struct world *world);

#endif
