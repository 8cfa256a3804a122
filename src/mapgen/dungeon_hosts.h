/* Decides which species nest in each room of a dungeon level. */
#ifndef MAPGEN_DUNGEON_HOSTS_H
#define MAPGEN_DUNGEON_HOSTS_H

#include "mapgen/dungeon_layout.h"

/* Sets nest_species in each room. Each zone gets a species that passes each of
 * its gates, one that can weaken each of those that is strong, and a harmless
 * host. The zone of a rival also gets a species that can daze it. Fails if a
 * zone has no suitable room for one of them. */
[[nodiscard]] bool dungeon_assign_nests(struct dungeon_layout *layout);

/* Returns a random host species of the theme that is in the mask `allowed`, or
 * SPECIES_NONE. */
int dungeon_choose_host(struct dungeon_layout *layout, uint64_t allowed);

/* Returns a random predator species of the theme. */
int dungeon_choose_predator(struct dungeon_layout *layout);

/* Returns a random zone for a predator: neither that of the entrance, nor that
 * of a rival, whose guards it would kill before a player arrives. */
int dungeon_choose_predator_zone(struct dungeon_layout *layout);

/* Returns the mask of the species that can nest in `room` without attacking, or
 * being attacked by, the species that nest there. */
uint64_t dungeon_get_compatible_species(const struct dungeon_layout *layout,
                                        const struct room *room);

#endif
