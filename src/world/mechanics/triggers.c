#include "world/mechanics/triggers.h"

#include "world/mechanics/allies.h"
#include "world/mechanics/fixtures.h"

static void update_portcullis(struct world *world, struct fixture *portcullis,
                              bool is_open, bool is_plate_pressed)
{
    const struct point position = portcullis->position;
    if (is_plate_pressed) {
        portcullis->open_ticks = PORTCULLIS_DELAY_TICKS;
        if (is_open)
            return;
        world_set_tile(world, position, TILE_OPEN_PORTCULLIS);
        world_emit_event(world, EVENT_PORTCULLIS, nullptr, nullptr)->position =
            position;
    } else if (portcullis->open_ticks) {
        portcullis->open_ticks--;
    } else if (!world_get_actor_at(world, position)) {
        world_set_tile(world, position, TILE_PORTCULLIS);
    }
}

/* No tile change here inserts or removes a fixture. */
void update_gates(struct world *world)
{
    if (!world->fixtures.count)
        return;
    bool is_group_pressed[UINT8_MAX + 1] = {};
    for (int i = 0; i < world->fixtures.count; i++) {
        const struct fixture *fixture = &world->fixtures.items[i];
        if (grid_get_kind(&world->tiles, fixture->position) == TILE_PLATE &&
            world_get_actor_at(world, fixture->position))
            is_group_pressed[fixture->group] = true;
    }
    for (int i = 0; i < world->fixtures.count; i++) {
        struct fixture *fixture = &world->fixtures.items[i];
        const int kind = grid_get_kind(&world->tiles, fixture->position);
        if (kind == TILE_PORTCULLIS || kind == TILE_OPEN_PORTCULLIS)
            update_portcullis(world, fixture, kind == TILE_OPEN_PORTCULLIS,
                              is_group_pressed[fixture->group]);
    }
}

static void grant_offer(struct world *world, struct player *player,
                        const struct fixture *offer)
{
    const struct actor *body = player_get_body(world, player);
    if (offer->mind) {
        player->progress.spare_mind = offer->mind;
        world_emit_event(world, EVENT_MIND_TAKEN, body, nullptr);
    }
    if (offer->perk) {
        player->progress.perks |= (uint32_t)BIT(offer->perk);
        world_emit_event(world, EVENT_PERK_TAKEN, body, nullptr)->object =
            offer->perk;
    }
}

void take_shrine_offer(struct world *world, const struct player *player)
{
    const struct actor *body = player_get_body(world, player);
    /* A hop into a host that stands on an offer is no choice of it. */
    if (grid_get_kind(&world->tiles, body->position) != TILE_SHRINE ||
        !(body->flags & (FLAGS_MOVE | FLAG_ACT)) || body->flags & FLAG_HOP ||
        body->was_blocked)
        return;
    const struct fixture offer = *fixtures_find(world, body->position);
    if (!offer.mind && !offer.perk)
        return;
    for (int i = 0; i < world->player_count; i++)
        if (players_are_friends(world, body->player_number, i + 1))
            grant_offer(world, &world->players[i], &offer);
    /* Descending, because each change removes the fixture at index i. */
    for (int i = world->fixtures.count - 1; i >= 0; i--) {
        const struct fixture *other = &world->fixtures.items[i];
        if (other->group == offer.group &&
            grid_get_kind(&world->tiles, other->position) == TILE_SHRINE)
            world_set_tile(world, other->position, TILE_FLOOR);
    }
}
