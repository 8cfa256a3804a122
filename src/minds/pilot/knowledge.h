/* Queries limited to the state that the pilot's player can observe: visible and
 * remembered cells, and the `win` directives. Without fog, all state is
 * observable. */
#ifndef MINDS_PILOT_KNOWLEDGE_H
#define MINDS_PILOT_KNOWLEDGE_H

#include "minds/pilot/context.h"
#include "world/mechanics/flood.h"

/* Returns the mask of the tile kinds that may win `world` for `player`. With
 * fog it does not depend on which tiles the map has. */
uint64_t get_possible_goal_tiles(const struct world *world,
                                 const struct player *player);

/* Returns true if the world may be won by reaching a tile, and in no passive
 * way. */
bool can_be_stuck(const struct pilot_context *context);

/* Minimum columns between a flood and a reward, or a host, that the pilot goes
 * for. */
constexpr int MIN_REWARD_LEAD = 11;
constexpr int MIN_HOST_LEAD = 8;

/* Returns true if a known tile has `kind`. Scans the map. */
bool has_seen_tile(const struct pilot_context *context, int kind);

/* Returns true if the player has a sighting of any other actor. */
bool has_known_host(const struct pilot_context *context);

/* Returns true if the body swaps positions with `other` on moving into it. */
bool can_pass_through(const struct pilot_context *context,
                      const struct actor *other);

struct actor_list {
    int count;
    const struct actor *items[SPATIAL_INDEX_MAX_RESULTS];
};

/* Lists the other actors that the body sees within SPATIAL_INDEX_MAX_RADIUS. */
void list_visible_actors(const struct pilot_context *context,
                         struct actor_list *list);

/* Initializes `hosts` with the known nests, and the visible and last seen
 * actors. */
void index_known_hosts(const struct pilot_context *context,
                       struct spatial_index *hosts);

#endif
