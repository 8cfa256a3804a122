#include "world/mechanics/perk_effects.h"

#include "world/combat.h"
#include "world/locomotion.h"
#include "world/mechanics/allies.h"
#include "world/mechanics/burnout.h"

constexpr int HASTE_TICKS = 10 * TICKS_PER_SECOND;
constexpr int SHOCKWAVE_DAZE_TICKS = 3 * TICKS_PER_SECOND;
/* Longer than the daze, which hops could otherwise renew without end. */
constexpr int SHOCKWAVE_INTERVAL_TICKS = 5 * TICKS_PER_SECOND;
constexpr int SNAP_MOVE_TICKS = 4;

void emit_shockwave(struct world *world, const struct actor *body,
                    struct point center)
{
    struct point nearby[SPATIAL_INDEX_MAX_RESULTS];
    const int count =
        spatial_index_query(&world->actor_index, world->rules.all_species,
                            center, SHOCKWAVE_RADIUS, nearby);
    for (int i = 0; i < count; i++) {
        struct actor *other = world_get_actor_at(world, nearby[i]);
        if (other->health && other->state != STATE_DAZED &&
            !actors_are_friends(world, body, other) &&
            has_line_of_sight(&world->tiles, world->rules.opaque_tiles, center,
                              nearby[i]))
            inflict_daze(world, body, other, SHOCKWAVE_DAZE_TICKS);
    }
}

void perks_handle_hop(struct world *world, struct player *player,
                      struct point origin)
{
    struct actor *body = player_get_body(world, player);
    player->has_ward = player_has_perk(player, PERK_WARD);
    if (player_has_perk(player, PERK_MEND))
        body->health = actor_get_species(world, body)->max_health;
    if (player_has_perk(player, PERK_LONG_HOP))
        player->haste_end_tick = world->tick + HASTE_TICKS;
    if (is_shockwave_ready(world, player)) {
        player->shockwave_ready_tick = world->tick + SHOCKWAVE_INTERVAL_TICKS;
        emit_shockwave(world, body, origin);
        emit_shockwave(world, body, body->position);
    }
}

void perks_handle_move(struct world *world, const struct player *player)
{
    struct actor *body = player_get_body(world, player);
    const int move_ticks = actor_get_species(world, body)->move_ticks;
    int cooldown_ticks = body->ready_tick - world->tick;
    if (cooldown_ticks <= 0)
        return;
    if (player_has_perk(player, PERK_SNAP) && move_ticks > SNAP_MOVE_TICKS)
        cooldown_ticks = cooldown_ticks * SNAP_MOVE_TICKS / move_ticks;
    if (world->tick < player->haste_end_tick)
        cooldown_ticks -= (cooldown_ticks + 1) / 3;
    body->ready_tick = world->tick + cooldown_ticks;
}

int list_attracted_gems(const struct grid *tiles, struct point center,
                        struct point gems[static MAGNET_CELL_COUNT])
{
    int count = 0;
    for (int dy = -MAGNET_RADIUS; dy <= MAGNET_RADIUS; dy++)
        for (int dx = -MAGNET_RADIUS; dx <= MAGNET_RADIUS; dx++) {
            const struct point position =
                point_make(center.x + dx, center.y + dy);
            if (grid_contains(tiles, position) &&
                grid_get_kind(tiles, position) == TILE_GEM)
                gems[count++] = position;
        }
    return count;
}

void perks_update(struct world *world, struct player *player)
{
    struct actor *body = player_get_body(world, player);
    if (player_has_perk(player, PERK_MAGNET)) {
        struct point gems[MAGNET_CELL_COUNT];
        const int count =
            list_attracted_gems(&world->tiles, body->position, gems);
        for (int i = 0; i < count; i++)
            if (has_line_of_sight(&world->tiles, world->rules.opaque_tiles,
                                  body->position, gems[i]))
                collect_gem(world, player, gems[i]);
    }
    /* Healing stops during burnout, which it would otherwise cancel. */
    if (player_has_perk(player, PERK_MEND) &&
        world->tick % MEND_INTERVAL_TICKS == 0 &&
        body->health < actor_get_species(world, body)->max_health &&
        burnout_get_remaining_ticks(world, player) != 0)
        body->health++;
}
