#include "view/attack_area.h"

#include <assert.h>

int attack_area_get_cells(const struct world *world, const struct actor *actor,
                          struct point cells[ATTACK_AREA_MAX_CELLS])
{
    const struct act *act = &actor_get_species(world, actor)->act;
    assert(act->range * HEADING_COUNT <= ATTACK_AREA_MAX_CELLS);
    int cell_count = 0;
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        if (act->is_aimed && heading != actor->facing)
            continue;
        struct point position = actor->position;
        for (int i = 0;
             i < act->range && can_reach_adjacent(&world->rules, &world->tiles,
                                                  position, heading);
             i++)
            cells[cell_count++] = position = point_step(position, heading);
    }
    return cell_count;
}
