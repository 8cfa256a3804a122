#include "mapgen/dungeon_fixtures.h"

#include "world/mechanics/fixtures.h"

constexpr uint64_t ALL_PERKS = BIT(PERK_COUNT) - BIT(PERK_NONE + 1);
constexpr int SHRINE_GROUP = 1;
constexpr int OFFER_SPACING = 3;
constexpr int PLATE_MIN_DISTANCE = 4;
constexpr int PLATE_MAX_DISTANCE = 7;

/* No effect if fixture.position is NO_POINT. */
static void place_fixture(struct world *world, int kind, struct fixture fixture)
{
    if (!point_is_valid(fixture.position))
        return;
    world_set_tile(world, fixture.position, kind);
    *fixtures_ensure(world, fixture.position) = fixture;
}

/* Returns the perk that the shrine of `theme` offers in the dungeon of
 * `world->seed`, or PERK_NONE if `owner` has it. Distinct themes have distinct
 * perks. */
static enum perk get_theme_perk(const struct world *world, int theme,
                                const struct player_progress *owner)
{
    static_assert((int)THEME_COUNT <= PERK_COUNT);
    struct random random = {hash_combine(world->seed, PERK_COUNT)};
    uint64_t perks = ALL_PERKS;
    int perk = PERK_NONE;
    for (int i = THEME_NONE; i < theme; i++) {
        perk = random_choose_bit(&random, perks);
        perks &= ~BIT(perk);
    }
    return mask_has(owner->perks, perk) ? PERK_NONE : (enum perk)perk;
}

void dungeon_place_exits(struct populate_context *context,
                         const struct destination *destinations, int count,
                         const struct player_progress *owner)
{
    const struct dungeon_layout *layout = context->layout;
    const int end = layout->quest->has_exits_at_entrance
                        ? layout->size.row_count
                        : layout->room_count;
    const struct room *room = &layout->rooms[end - 1];
    while (room->role == ROLE_VAULT)
        room--;
    const int room_stride = layout->has_rival ? 0 : 1;
    for (int i = 0; i < count; i++, room -= room_stride) {
        const struct point position = populate_find_position(
            context, (struct placement_area){.room = room,
                                             .center = room->anchor,
                                             .min_distance = 3,
                                             .max_distance = ROOM_WIDTH,
                                             .needs_clearance = true});
        place_fixture(&context->level->world, TILE_EXIT,
                      (struct fixture){.position = position,
                                       .theme = destinations[i].theme,
                                       .quest = destinations[i].quest,
                                       .modifier = destinations[i].modifier,
                                       .perk = get_theme_perk(
                                           &context->level->world,
                                           destinations[i].theme, owner)});
    }
}

void dungeon_seal_exits(struct world *world)
{
    for (int i = 0; i < world->fixtures.count; i++) {
        const struct point position = world->fixtures.items[i].position;
        if (grid_get_kind(&world->tiles, position) != TILE_EXIT)
            continue;
        /* No species can occupy a seal, so such a world would not load. */
        if (world_get_actor_at(world, position))
            world_remove_actor(world, world_get_actor_at(world, position));
        world_set_tile(world, position, TILE_SEALED_EXIT);
    }
}

void dungeon_place_shrine(struct populate_context *context, enum theme theme,
                          const struct player_progress *owner)
{
    struct dungeon_layout *layout = context->layout;
    struct random random = {random_get_next(&layout->random)};
    const struct room *room = layout->rooms;
    while (room->role != ROLE_SHRINE)
        room++;
    struct world *world = &context->level->world;
    const enum perk theme_perk = get_theme_perk(world, theme, owner);
    uint64_t perks = ALL_PERKS & ~BIT(theme_perk) & ~owner->perks;
    for (int i = 0; i < world->fixtures.count; i++)
        perks &= ~BIT(world->fixtures.items[i].perk);
    static_assert(REGISTRY_MAX_MINDS <= 64, "minds are stored in a mask");
    uint64_t minds = 0;
    for (int i = 0; i < COUNT_OF(dungeon_tuning.spare_minds); i++) {
        const int mind = registry_find_mind(context->registry,
                                            dungeon_tuning.spare_minds[i]);
        if (mind >= 0 && mind != owner->spare_mind)
            minds |= BIT(mind);
    }
    const int mind_count = 1 + (random_get_below(&random, 100) <
                                dungeon_tuning.mind_offer_percent);
    for (int i = 0; i < SHRINE_OFFER_COUNT; i++) {
        struct fixture offer = {
            .position = point_make(room->anchor.x + (i - 1) * OFFER_SPACING,
                                   room->anchor.y - 1),
            .group = SHRINE_GROUP};
        if (theme_perk && i == SHRINE_OFFER_COUNT - 1) {
            offer.perk = theme_perk;
        } else if (minds && (i < mind_count || !perks)) {
            offer.mind = (uint8_t)random_choose_bit(&random, minds);
            minds &= ~BIT(offer.mind);
        } else if (perks) {
            offer.perk = (enum perk)random_choose_bit(&random, perks);
            perks &= ~BIT(offer.perk);
        }
        place_fixture(world, TILE_SHRINE, offer);
    }
}

void dungeon_place_plates(struct populate_context *context)
{
    const struct dungeon_layout *layout = context->layout;
    struct world *world = &context->level->world;
    uint8_t group = SHRINE_GROUP;
    for (int i = 0; i < layout->link_count; i++) {
        const struct room_link *link = &layout->links[i];
        if (link->tile != TILE_PORTCULLIS)
            continue;
        const struct point near_plate = populate_find_position(
            context,
            (struct placement_area){.room = &layout->rooms[link->from],
                                    .center = link->border,
                                    .min_distance = PLATE_MIN_DISTANCE,
                                    .max_distance = PLATE_MAX_DISTANCE});
        const struct point far_plate =
            point_step(link->border, link_get_heading(layout, link));
        if (point_is_valid(near_plate))
            level_add_annotation(
                context->level,
                (struct annotation){
                    ANNOTATION_HINT, near_plate,
                    link->kind == LINK_VAULT
                        ? "This plate opens a vault of gems: a dead end."
                        : "This plate opens a short cut."});
        if (link->kind == LINK_VAULT)
            level_add_annotation(
                context->level,
                (struct annotation){
                    ANNOTATION_HINT, link->border,
                    "Behind this portcullis is a vault of gems: a dead end."});
        group++;
        place_fixture(
            world, TILE_PORTCULLIS,
            (struct fixture){.position = link->border, .group = group});
        place_fixture(world, TILE_PLATE,
                      (struct fixture){.position = near_plate, .group = group});
        place_fixture(world, TILE_PLATE,
                      (struct fixture){.position = far_plate, .group = group});
    }
}
