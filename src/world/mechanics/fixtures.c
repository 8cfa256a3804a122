#include "world/mechanics/fixtures.h"

#include <assert.h>

struct fixture *fixtures_find(const struct world *world, struct point position)
{
    const int index = VECTOR_FIND_POSITION(world->fixtures, position);
    return index < world->fixtures.count &&
                   point_is_equal(world->fixtures.items[index].position,
                                  position)
               ? &world->fixtures.items[index]
               : nullptr;
}

struct fixture *fixtures_ensure(struct world *world, struct point position)
{
    assert(mask_has(TILES_WITH_FIXTURE | BIT(TILE_EXIT),
                    grid_get_kind(&world->tiles, position)));
    struct fixture *fixture = fixtures_find(world, position);
    if (fixture)
        return fixture;
    const int index = VECTOR_FIND_POSITION(world->fixtures, position);
    VECTOR_INSERT(world->fixtures, index) =
        (struct fixture){.position = position};
    return &world->fixtures.items[index];
}

void fixtures_handle_tile_change(struct world *world, struct point position)
{
    const int kind = grid_get_kind(&world->tiles, position);
    if (mask_has(TILES_WITH_FIXTURE, kind)) {
        fixtures_ensure(world, position);
        return;
    }
    if (kind == TILE_EXIT || !fixtures_find(world, position))
        return;
    const int index = VECTOR_FIND_POSITION(world->fixtures, position);
    VECTOR_REMOVE(world->fixtures, index);
}
