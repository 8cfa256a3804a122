#include "game/respawn.h"

#include "world/combat.h"
#include "world/spirit.h"
#include "world/world.h"

constexpr int PROTECTION_RADIUS = 4;
constexpr int PROTECTION_TICKS = 2 * TICKS_PER_SECOND;

/* Dazes the predators within PROTECTION_RADIUS of `body`, which prevents
 * repeated deaths at the respawn position. */
static void daze_nearby_predators(struct world *world, const struct actor *body)
{
    struct point nearby[SPATIAL_INDEX_MAX_RESULTS];
    const int count = spatial_index_query(
        &world->actor_index, world->rules.predators[body->species],
        body->position, PROTECTION_RADIUS, nearby);
    for (int i = 0; i < count; i++) {
        struct actor *predator = world_get_actor_at(world, nearby[i]);
        if (!world_is_player(world, predator))
            daze_actor(world, predator, PROTECTION_TICKS);
    }
}

void respawn_players(struct level *level)
{
    struct world *world = &level->world;
    for (int i = 0; i < world->player_count; i++) {
        struct player *player = &world->players[i];
        if (player->body != NO_ACTOR || player->progress.lives <= 0 ||
            world->tick < player->respawn_tick ||
            !grid_contains(&world->tiles, player->start_position))
            continue;
        const struct actor *body =
            level_spawn_body(level, player, player->start_species,
                             player->start_position, player->last_mind);
        if (!body)
            continue;
        daze_nearby_predators(world, body);
        player->hop_ready_tick = world->tick;
        world_emit_event(world, EVENT_REVIVED, body, nullptr);
        update_player_views(world);
    }
}
