#include "minds/escort.h"

#include "grid/local_search.h"
#include "minds/perception.h"
#include "world/combat.h"
#include "world/mechanics/allies.h"

constexpr int SEARCH_RADIUS = 15;
constexpr int SEARCH_RETRY_CALLS = 8;
constexpr int FOLLOW_DISTANCE = 2;
constexpr int ATTACK_RADIUS = 7;
constexpr int INTERCEPT_RADIUS = 3;

const struct actor *get_leader(const struct world *world,
                               const struct actor *self)
{
    const struct actor *body =
        player_get_body(world, get_served_player(world, self));
    return body == self ? nullptr : body;
}

static bool is_threat(const struct world *world, const struct actor *self,
                      const struct actor *other)
{
    return other != self && actors_are_hostile(world, self, other) &&
           (other->player_number ||
            actor_get_species(world, other)->prey_mask) &&
           has_line_of_sight(&world->tiles, world->rules.opaque_tiles,
                             self->position, other->position);
}

const struct actor *find_threat(const struct world *world,
                                const struct actor *self, int radius)
{
    struct point nearby[SPATIAL_INDEX_MAX_RESULTS];
    const int count =
        spatial_index_query(&world->actor_index, world->rules.all_species,
                            self->position, radius, nearby);
    const struct actor *nearest = nullptr;
    for (int i = 0; i < count; i++) {
        const struct actor *other = world_get_actor_at(world, nearby[i]);
        if ((!nearest ||
             squared_distance(self->position, nearby[i]) <
                 squared_distance(self->position, nearest->position)) &&
            is_threat(world, self, other))
            nearest = other;
    }
    return nearest;
}

/* Returns flags that attack `enemy` without moving, or 0 if there are none. */
static unsigned get_attack_in_place(const struct world *world,
                                    const struct actor *self,
                                    const struct actor *enemy)
{
    const struct species *species = actor_get_species(world, self);
    const struct species *target = actor_get_species(world, enemy);
    const int heading = heading_from_points(self->position, enemy->position);
    const bool is_act_effective = species->act.damage > target->armor ||
                                  (species->act.max_daze_size >= target->size &&
                                   enemy->state != STATE_DAZED);
    unsigned flags = 0;
    if (is_act_effective &&
        is_in_act_range(&world->rules, &world->tiles, &species->act,
                        self->position, enemy->position))
        flags = FLAG_ACT | heading_to_flags(heading);
    else if (get_melee_damage(world, self) > target->armor &&
             point_is_within(self->position, enemy->position, 1) &&
             grid_can_step(&world->tiles, species->passable_tiles,
                           grid_get_cell(&world->tiles, self->position),
                           heading))
        flags = heading_to_flags(heading);
    return flags;
}

unsigned attack_nearest_threat(const struct world *world,
                               const struct actor *self,
                               struct mind_state *memory,
                               const struct actor *protected_actor)
{
    const struct actor *threat = find_threat(world, self, ATTACK_RADIUS);
    if (!threat)
        return 0;
    unsigned flags = get_attack_in_place(world, self, threat);
    if (!flags && protected_actor &&
        point_is_within(protected_actor->position, threat->position,
                        INTERCEPT_RADIUS) &&
        get_melee_damage(world, self) > actor_get_species(world, threat)->armor)
        flags = steer_towards(
            world, self, heading_from_points(self->position, threat->position));
    if (flags) {
        memory->aim = AIM_FIGHT;
        memory->subject = threat->species;
    }
    return flags;
}

/* The context of a local_search. */
struct path_query {
    const struct world *world;
    const struct actor *self;
    struct local_goal goal;
};

/* Only the actors adjacent to `self` are obstacles, since the others move. */
static inline bool can_step_on_path(const void *context, struct point from,
                                    int heading)
{
    const struct path_query *query = context;
    const struct world *world = query->world;
    const struct point origin = query->self->position;
    const struct point to = point_step(from, heading);
    return point_is_within(origin, to, SEARCH_RADIUS) &&
           grid_can_step(&world->tiles,
                         actor_get_species(world, query->self)->passable_tiles,
                         grid_get_cell(&world->tiles, from), heading) &&
           !(point_is_equal(from, origin) && world_get_actor_at(world, to));
}

static bool is_goal_position(const void *context, struct point position)
{
    const struct local_goal *goal = &((const struct path_query *)context)->goal;
    return goal->grid
               ? mask_has(goal->tiles, grid_get_kind(goal->grid, position))
               : point_is_within(position, goal->position, 1);
}

/* Returns the first heading of a path from `self` to `goal`, or HEADING_NONE.
 */
static int search_first_heading(const struct world *world,
                                const struct actor *self,
                                struct local_goal goal)
{
    const struct path_query query = {world, self, goal};
    return local_search_find_heading(
        (struct local_search){can_step_on_path, is_goal_position, &query},
        self->position);
}

unsigned steer_to_goal(const struct world *world, const struct actor *self,
                       struct mind_state *memory, struct local_goal goal)
{
    if (memory->idle_ticks % SEARCH_RETRY_CALLS) {
        memory->idle_ticks--;
        return 0;
    }
    const int heading = search_first_heading(world, self, goal);
    memory->idle_ticks = heading == HEADING_NONE ? SEARCH_RETRY_CALLS - 1 : 0;
    return heading_to_flags(heading);
}

unsigned steer_to_leader(const struct world *world, const struct actor *self,
                         struct mind_state *memory)
{
    const struct actor *leader = get_leader(world, self);
    memory->aim = leader ? AIM_FOLLOW : AIM_ROAM;
    if (!leader)
        return steer_randomly(world, self, memory, 4);
    if (point_is_within(self->position, leader->position, FOLLOW_DISTANCE))
        return 0;
    /* A separate retry counter, since the caller's own search may have
     * failed. */
    struct mind_state retry = {.idle_ticks = memory->phase};
    const unsigned flags = steer_to_goal(
        world, self, &retry, (struct local_goal){.position = leader->position});
    memory->phase = (uint8_t)retry.idle_ticks;
    return flags;
}
