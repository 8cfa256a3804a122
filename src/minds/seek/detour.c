#include "minds/seek/detour.h"

#include "grid/local_search.h"

struct detour_query {
    const struct plan *plan;
    const struct actor *actor;
    uint32_t distance_limit;
};

static bool can_step_on_detour(const void *context, struct point from,
                               int heading)
{
    const struct detour_query *query = context;
    return plan_can_step(query->plan, query->actor, from, heading) &&
           !plan_is_foreign(query->plan, query->actor,
                            world_get_actor_at(query->plan->world,
                                               point_step(from, heading)));
}

static bool is_within_distance_limit(const void *context, struct point position)
{
    const struct detour_query *query = context;
    return plan_get_distance(query->plan, query->actor, position) <
           query->distance_limit;
}

int find_detour_heading(const struct plan *plan, const struct actor *actor,
                        uint32_t distance_limit)
{
    const struct detour_query query = {plan, actor, distance_limit};
    return local_search_find_heading(
        (struct local_search){can_step_on_detour, is_within_distance_limit,
                              &query},
        actor->position);
}
