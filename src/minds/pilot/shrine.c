#include "minds/pilot/shrine.h"

#include "minds/path_cache.h"
#include "world/mechanics/fixtures.h"

/* Maximum extra distance of a candidate over the nearest offer. */
constexpr int MAX_EXTRA_DISTANCE = 20 * LENGTH_STRAIGHT;

/* Heuristic utility scores for ranking offers; the highest is preferred. */
constexpr int FIRST_MIND_VALUE = 7;
constexpr int OTHER_MIND_VALUE = 1;
static const uint8_t perk_values[PERK_COUNT] = {
    [PERK_LONG_HOP] = 5, [PERK_SHOCKWAVE] = 3, [PERK_AMBUSH] = 3,
    [PERK_MEND] = 4,     [PERK_RECALL] = 5,    [PERK_SNAP] = 6,
    [PERK_BACKLASH] = 4, [PERK_FORCE] = 6,     [PERK_CHARM] = 6,
    [PERK_MAGNET] = 4,   [PERK_FLIT] = 5,      [PERK_WARD] = 4};

static int get_offer_value(const struct player *player,
                           const struct fixture *offer)
{
    const int mind_value =
        player->progress.spare_mind ? OTHER_MIND_VALUE : FIRST_MIND_VALUE;
    const int perk_value =
        player_has_perk(player, offer->perk) ? 0 : perk_values[offer->perk];
    return (offer->mind ? mind_value : 0) + perk_value;
}

bool plan_shrine(const struct pilot_context *context, int cell)
{
    const struct world *world = context->world;
    const struct fixture *nearest =
        fixtures_find(world, grid_get_position(context->tiles, cell));
    if (!nearest) { /* another player has taken it since it was seen */
        pilot_set_aim(context, AIM_SHRINE,
                      grid_get_position(context->tiles, cell));
        return true;
    }
    struct distance_field *field =
        get_field_from_player(context->cache, world, context->player);
    const uint32_t max_distance =
        distance_field_get(field, cell, DISTANCE_UNREACHABLE) +
        MAX_EXTRA_DISTANCE;
    int best_value = 0;
    for (int i = 0; i < world->fixtures.count; i++) {
        const struct fixture *offer = &world->fixtures.items[i];
        const int offer_cell = grid_get_cell(context->tiles, offer->position);
        const int value = get_offer_value(context->player, offer);
        if (offer->group == nearest->group && value > best_value &&
            context->tiles->cells[offer_cell] == TILE_SHRINE &&
            distance_field_get(field, offer_cell, max_distance) !=
                DISTANCE_UNREACHABLE) {
            best_value = value;
            pilot_set_aim(context, AIM_SHRINE, offer->position);
        }
    }
    return best_value > 0;
}
