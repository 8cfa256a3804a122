#include "minds/seek/corridor.h"

/* Bounds the scan length, which guarantees termination in a cyclic corridor. */
constexpr int MAX_CORRIDOR_LENGTH = 1024;

/* A position in a corridor, and the orthogonal heading of the next step. */
struct corridor_cursor {
    struct point position;
    int heading;
};

enum corridor_shape { SHAPE_DEAD_END, SHAPE_CORRIDOR, SHAPE_JUNCTION };

/* Returns true if `position` is a dead end that holds an actor on its goal. */
static bool is_occupied_dead_end(const struct plan *plan,
                                 const struct actor *actor,
                                 struct point position)
{
    const struct actor *occupant = world_get_actor_at(plan->world, position);
    if (!occupant ||
        !point_is_equal(actor_get_goal(plan->world, occupant), position))
        return false;
    int opening_count = 0;
    for (int heading = 0; heading < HEADING_COUNT; heading += 2)
        opening_count += plan_can_step(plan, actor, position, heading);
    return opening_count == 1;
}

/* Returns the shape of the cell ahead of `cursor`, and moves `cursor` onto it
 * if that is SHAPE_CORRIDOR. */
static enum corridor_shape advance_cursor(const struct plan *plan,
                                          const struct actor *actor,
                                          struct corridor_cursor *cursor)
{
    struct corridor_cursor next = {
        point_step(cursor->position, cursor->heading), HEADING_NONE};
    for (int turn = -2; turn <= 2; turn += 2) {
        const int heading = heading_rotate(cursor->heading, turn);
        if (!plan_can_step(plan, actor, next.position, heading) ||
            is_occupied_dead_end(plan, actor,
                                 point_step(next.position, heading)))
            continue;
        if (next.heading != HEADING_NONE)
            return SHAPE_JUNCTION;
        next.heading = heading;
    }
    if (next.heading == HEADING_NONE)
        return SHAPE_DEAD_END;
    *cursor = next;
    return SHAPE_CORRIDOR;
}

/* Returns true if the step at `cursor` brings `actor` nearer to its goal. */
static bool is_approaching(const struct plan *plan, const struct actor *actor,
                           struct corridor_cursor cursor)
{
    return plan_get_distance(plan, actor,
                             point_step(cursor.position, cursor.heading)) <
           plan_get_distance(plan, actor, cursor.position);
}

/* Simulates `rear`, at `cursor`, pushing `front` ahead of it. Returns true if
 * that ends before a junction, with `front` needing to get behind `rear`. */
static bool is_swap_required(const struct plan *plan, const struct actor *rear,
                             const struct actor *front,
                             struct corridor_cursor cursor)
{
    enum corridor_shape shape = SHAPE_CORRIDOR;
    for (int i = 0; shape == SHAPE_CORRIDOR && i < MAX_CORRIDOR_LENGTH &&
                    is_approaching(plan, rear, cursor);
         i++)
        shape = advance_cursor(plan, rear, &cursor);
    const struct corridor_cursor backward = {
        point_step(cursor.position, cursor.heading),
        heading_reverse(cursor.heading)};
    return shape != SHAPE_JUNCTION &&
           (shape == SHAPE_DEAD_END ||
            !plan_get_distance(plan, rear, cursor.position)) &&
           !point_is_equal(actor_get_goal(plan->world, rear),
                           actor_get_goal(plan->world, front)) &&
           is_approaching(plan, front, backward);
}

static bool can_reach_junction(const struct plan *plan,
                               const struct actor *actor,
                               struct corridor_cursor cursor)
{
    enum corridor_shape shape = SHAPE_CORRIDOR;
    for (int i = 0; shape == SHAPE_CORRIDOR && i < MAX_CORRIDOR_LENGTH; i++)
        shape = advance_cursor(plan, actor, &cursor);
    return shape == SHAPE_JUNCTION;
}

const struct actor *find_swap_partner(const struct plan *plan,
                                      const struct actor *actor, int heading)
{
    const struct corridor_cursor forward = {actor->position, heading};
    const struct corridor_cursor backward = {
        point_step(actor->position, heading), heading_reverse(heading)};
    struct corridor_cursor probe = forward;
    if (heading == HEADING_NONE || heading_is_diagonal(heading) ||
        advance_cursor(plan, actor, &probe) == SHAPE_JUNCTION)
        return nullptr;
    /* Tests the actor ahead, then the neighbors that would enter the corridor
     * behind `actor`. */
    for (int turn = 0; turn < HEADING_COUNT; turn++) {
        const int direction = heading_rotate(heading, turn);
        const struct actor *other = world_get_actor_at(
            plan->world, point_step(actor->position, direction));
        if (other && !plan_is_foreign(plan, actor, other) &&
            plan_can_step(plan, other, other->position,
                          heading_reverse(direction)) &&
            (turn ? is_swap_required(plan, other, actor, forward)
                  : is_swap_required(plan, actor, other, forward)))
            return can_reach_junction(plan, actor, backward) ? other : nullptr;
    }
    return nullptr;
}
