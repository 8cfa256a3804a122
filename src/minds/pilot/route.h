/* Gradient descent on a distance field. */
#ifndef MINDS_PILOT_ROUTE_H
#define MINDS_PILOT_ROUTE_H

#include "minds/pilot/context.h"

/* Returns the position that `flags` lead to from `from`, ignoring obstacles.
 * FLAG_ACT counts as a leap. */
struct point get_destination(struct point from, unsigned flags);

/* Returns the flags of the next move on a shortest route, preferring the
 * heading `facing`, or 0 if there is none. */
unsigned follow_gradient(struct distance_field *route, struct point from,
                         int facing);

/* Expands the distance field from `target` until it reaches the body of
 * `player`. Returns false if `*node_budget` is exhausted; the next call
 * resumes. */
[[nodiscard]] bool pilot_expand_route(const struct world *world,
                                      const struct player *player,
                                      struct mind_cache *cache,
                                      struct point target,
                                      int64_t *node_budget);

/* Returns true if `host` could reach the target by the pilot's route from its
 * own position. Returns false without a route, or if it has MAX_CHECKED_MOVES
 * moves or more. */
constexpr int MAX_CHECKED_MOVES = 200;
bool can_host_follow_route(const struct pilot_context *context,
                           const struct actor *host);

/* Writes up to `max_count` positions of the planned route to `cells`, nearest
 * first, and returns their count. Returns 0 if the mind of `player` has no
 * target, or the route needs over SLICE_NODE_BUDGET more nodes. */
int pilot_get_route(const struct world *world, const struct player *player,
                    struct mind_cache *cache, struct point *cells,
                    int max_count);

#endif
