#include "world/nests.h"

struct nest *nests_find(const struct world *world, struct point position)
{
    if (!grid_contains(&world->tiles, position) ||
        grid_get_kind(&world->tiles, position) != TILE_NEST)
        return nullptr;
    return &world->nests.items[VECTOR_FIND_POSITION(world->nests, position)];
}

void nests_add(struct world *world, struct point position)
{
    const int index = VECTOR_FIND_POSITION(world->nests, position);
    VECTOR_INSERT(world->nests, index) =
        (struct nest){.position = position, .species = SPECIES_NONE};
}

void nests_remove(struct world *world, struct point position)
{
    const int index = VECTOR_FIND_POSITION(world->nests, position);
    VECTOR_REMOVE(world->nests, index);
    for (int i = 0; i < world->actors.count; i++)
        if (point_is_equal(world->cold_fields.items[i].nest_position, position))
            world->cold_fields.items[i].nest_position = NO_POINT;
}

void nests_set_membership(struct world *world, struct actor *actor,
                          struct point nest_position)
{
    struct cold_fields *fields = actor_get_cold_fields(world, actor);
    struct nest *old_nest = nests_find(world, fields->nest_position);
    struct nest *nest = nests_find(world, nest_position);
    if (old_nest)
        old_nest->member_count--;
    if (nest)
        nest->member_count++;
    fields->nest_position = nest ? nest_position : NO_POINT;
}

bool nests_is_in_range(const struct world *world, struct point nest_position,
                       struct point position)
{
    return point_is_within(nest_position, position, NEST_RANGE) &&
           has_line_of_sight(&world->tiles, world->rules.opaque_tiles,
                             nest_position, position);
}

/* Fills `nearest` with the species of the non-player actor nearest to each
 * cell, ignoring walls. */
static void map_nearest_species(const struct world *world, struct grid *nearest)
{
    constexpr int BORDER_VALUE = SPECIES_NONE + 1;
    grid_init(nearest, world->tiles.width, world->tiles.height, SPECIES_NONE,
              BORDER_VALUE);
    VECTOR(int32_t) queue = {};
    for (int cell = 0; cell < (int)grid_get_cell_count(nearest); cell++) {
        const int index = world->occupants[cell] - 1;
        if (index != NO_ACTOR &&
            !world_is_player(world, &world->actors.items[index])) {
            nearest->cells[cell] = world->actors.items[index].species;
            VECTOR_PUSH(queue) = cell;
        }
    }
    for (int i = 0; i < queue.count; i++) {
        for (int heading = 0; heading < HEADING_COUNT; heading += 2) {
            const int next = queue.items[i] + nearest->offsets[heading];
            if (nearest->cells[next] == SPECIES_NONE) {
                nearest->cells[next] = nearest->cells[queue.items[i]];
                VECTOR_PUSH(queue) = next;
            }
        }
    }
    free(queue.items);
}

static void assign_members(struct world *world, struct nest *nest)
{
    struct point nearby[SPATIAL_INDEX_MAX_RESULTS];
    const int count =
        spatial_index_query(&world->actor_index, BIT(nest->species),
                            nest->position, NEST_RANGE, nearby);
    for (int i = 0; i < count; i++) {
        struct actor *actor = world_get_actor_at(world, nearby[i]);
        if (!point_is_valid(actor_get_nest_position(world, actor)) &&
            !world_is_player(world, actor) &&
            nests_is_in_range(world, nest->position, actor->position))
            nests_set_membership(world, actor, nest->position);
    }
    nest->target_count =
        (uint8_t)(nest->member_count > NEST_MAX_MEMBERS ? NEST_MAX_MEMBERS
                  : nest->member_count                  ? nest->member_count
                                                        : 1);
}

void nests_assign_species(struct world *world)
{
    struct grid nearest = {};
    for (int i = 0; i < world->nests.count; i++) {
        struct nest *nest = &world->nests.items[i];
        if (nest->species != SPECIES_NONE)
            continue;
        if (!nearest.cells)
            map_nearest_species(world, &nearest);
        nest->species = (uint8_t)grid_get_kind(&nearest, nest->position);
        if (nest->species != SPECIES_NONE)
            assign_members(world, nest);
    }
    grid_free(&nearest);
}
