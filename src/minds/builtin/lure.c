/* Runs ahead of its leader. Approaches a threat until it is the nearest
 * target, then retreats away from the leader. */
#include "minds/escort.h"

constexpr int THREAT_RADIUS = 7;
constexpr int RETREAT_DISTANCE = 2;
constexpr int LEAD_DISTANCE = 5;

/* Returns the position LEAD_DISTANCE cells ahead of `leader`, or the last one
 * before terrain that `self` cannot cross. */
static struct point get_lead_position(const struct world *world,
                                      const struct actor *self,
                                      const struct actor *leader)
{
    struct point position = leader->position;
    for (int i = 0;
         i < LEAD_DISTANCE &&
         grid_can_step(&world->tiles,
                       actor_get_species(world, self)->passable_tiles,
                       grid_get_cell(&world->tiles, position), leader->facing);
         i++)
        position = point_step(position, leader->facing);
    return position;
}

/* Returns a heading away from `threat`, biased away from `leader`, which may be
 * nullptr. */
static int get_retreat_heading(const struct actor *self,
                               const struct actor *threat,
                               const struct actor *leader)
{
    const struct point origin = leader ? leader->position : threat->position;
    const struct point from_threat =
        point_step(point_make(0, 0),
                   heading_from_points(threat->position, self->position));
    const struct point sum =
        point_step(from_threat, heading_from_points(origin, self->position));
    return sum.x || sum.y
               ? heading_from_vector(sum.x, sum.y)
               : heading_rotate(
                     heading_from_vector(from_threat.x, from_threat.y), 2);
}

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self,
                             struct mind_state *memory)
{
    const struct world *world = batch->world;
    const struct actor *leader = get_leader(world, self);
    const struct actor *threat = find_threat(world, self, THREAT_RADIUS);
    if (!threat && !leader)
        return steer_to_leader(world, self, memory);
    memory->aim = AIM_LURE;
    if (threat &&
        point_is_within(self->position, threat->position, RETREAT_DISTANCE))
        return steer_towards(world, self,
                             get_retreat_heading(self, threat, leader));
    const struct point target =
        threat ? threat->position : get_lead_position(world, self, leader);
    return point_is_within(self->position, target, 1)
               ? 0
               : steer_to_goal(world, self, memory,
                               (struct local_goal){.position = target});
}

MAP_READING_MIND(lure, nullptr, "runs ahead, and draws enemies away from you");
