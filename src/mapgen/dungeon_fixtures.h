/* Places a dungeon level's exits, shrine and plates. */
#ifndef MAPGEN_DUNGEON_FIXTURES_H
#define MAPGEN_DUNGEON_FIXTURES_H

#include "mapgen/dungeon_populate.h"
#include "mapgen/dungeon_route.h"

constexpr int SHRINE_OFFER_COUNT = 3;

/* Places an exit for each of `destinations`, in the last zone or the first: in
 * one room if a rival guards them, else in different rooms. Each announces the
 * perk of its theme, unless `owner` has it. */
void dungeon_place_exits(struct populate_context *context,
                         const struct destination *destinations, int count,
                         const struct player_progress *owner);

/* Seals every exit of `world`, and removes any actor from it. */
void dungeon_seal_exits(struct world *world);

/* Places a shrine that offers the perk of `theme`, and nothing that `owner` has
 * or that an exit announces. The offers do not affect the rest of the level. */
void dungeon_place_shrine(struct populate_context *context, enum theme theme,
                          const struct player_progress *owner);

/* Places a plate on each side of every portcullis, so that no actor is
   trapped. */
void dungeon_place_plates(struct populate_context *context);

#endif
