/* Fixtures: the data of shrine, plate, portcullis and exit tiles. */
#ifndef WORLD_MECHANICS_FIXTURES_H
#define WORLD_MECHANICS_FIXTURES_H

#include "world/state.h"

/* Each tile of these kinds has a fixture. An open exit may also have one. */
constexpr uint64_t TILES_WITH_FIXTURE =
    BIT(TILE_SHRINE) | BIT(TILE_PLATE) | BIT(TILE_PORTCULLIS) |
    BIT(TILE_OPEN_PORTCULLIS) | BIT(TILE_SEALED_EXIT);

/* Returns true if `fixture` is an offer of a shrine. The `perk` of an exit only
 * announces an offer of the next level. */
static inline bool fixture_is_offer(const struct fixture *fixture)
{
    return !fixture->theme && (fixture->mind || fixture->perk);
}

/* Returns the fixture at `position`, or nullptr. */
struct fixture *fixtures_find(const struct world *world, struct point position);

/* Returns the fixture at `position`, after inserting a zeroed one if there is
 * none. The tile must be TILE_EXIT or in TILES_WITH_FIXTURE. An insertion or
 * removal invalidates fixture pointers. */
struct fixture *fixtures_ensure(struct world *world, struct point position);

/* Inserts or removes the fixture at `position` to match its new tile. Called by
 * world_set_tile(). */
void fixtures_handle_tile_change(struct world *world, struct point position);

#endif
