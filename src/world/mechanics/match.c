#include "world/mechanics/match.h"

/* Bounds the placement attempts per tick on a map with few free floor cells. */
constexpr int MAX_PLACEMENT_ATTEMPTS = 64;

/* Returns the number of the player who killed the body of player
 * `victim_number` in this tick, or NO_PLAYER. */
static int find_killer(const struct world *world, int victim_number)
{
    for (int i = 0; i < world->events.count; i++) {
        const struct event *event = &world->events.items[i];
        if ((event->kind == EVENT_KILLED || event->kind == EVENT_INFECTED) &&
            event->object_player == victim_number)
            return event->subject_player;
    }
    return NO_PLAYER;
}

/* Every bounty is computed before any is paid, so that the order of the kills
 * within a tick has no effect. */
static void handle_lost_bodies(struct world *world)
{
    int64_t gem_deltas[PLAYER_MAX] = {};
    for (int i = 0; i < world->events.count; i++) {
        const struct event *event = &world->events.items[i];
        if (event->kind != EVENT_BODY_LOST)
            continue;
        struct player *victim = &world->players[event->object_player - 1];
        if (world->mechanics.respawn_seconds)
            victim->respawn_tick =
                world->tick +
                world->mechanics.respawn_seconds * TICKS_PER_SECOND;
        const int killer_number = find_killer(world, event->object_player);
        if (killer_number == NO_PLAYER)
            continue;
        gem_deltas[killer_number - 1] += match_get_bounty(world, victim);
        gem_deltas[event->object_player - 1] -= match_get_bounty(world, victim);
    }
    for (int i = 0; i < world->player_count; i++)
        world->players[i].progress.gem_count += gem_deltas[i];
}

static void place_gem(struct world *world)
{
    /* No actor has id 0, so this stream is independent of theirs. */
    struct random random = {get_actor_priority(world, 0)};
    for (int i = 0; i < MAX_PLACEMENT_ATTEMPTS; i++) {
        const int x = random_get_below(&random, world->tiles.width);
        const struct point position =
            point_make(x, random_get_below(&random, world->tiles.height));
        if (grid_get_kind(&world->tiles, position) == TILE_FLOOR &&
            !world_get_actor_at(world, position)) {
            world_set_tile(world, position, TILE_GEM);
            return;
        }
    }
}

void match_update(struct world *world)
{
    if (match_has_combat(world) || world->mechanics.respawn_seconds)
        handle_lost_bodies(world);
    if (world->tile_counts[TILE_GEM] < world->mechanics.gem_supply &&
        world->tick % GEM_SUPPLY_INTERVAL_TICKS == 0)
        place_gem(world);
}
