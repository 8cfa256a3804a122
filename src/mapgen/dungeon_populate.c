#include "mapgen/dungeon_populate.h"

#include "level/free_cells.h"
#include "mapgen/dungeon_hosts.h"
#include "world/nests.h"
#include "world/spawn.h"

constexpr int MAX_ROAMER_ATTEMPTS = 20;
constexpr int NEST_MAX_OFFSET = 3; /* from the center of its room */

static bool is_position_accepted(const struct populate_context *context,
                                 const struct placement_area *area,
                                 struct point position)
{
    const struct world *world = &context->level->world;
    const int cell = grid_get_cell(&world->tiles, position);
    const int distance = chebyshev_distance(position, area->center);
    bool is_accepted =
        distance >= area->min_distance && distance <= area->max_distance &&
        context->region_labels->cells[cell] ==
            grid_get_kind(context->region_labels, area->room->anchor) &&
        is_cell_free(world, cell);
    for (int heading = 0;
         is_accepted && area->needs_clearance && heading < HEADING_COUNT;
         heading++)
        is_accepted = is_cell_free(world, cell + world->tiles.offsets[heading]);
    return is_accepted;
}

struct point populate_find_position(struct populate_context *context,
                                    struct placement_area area)
{
    struct point chosen = NO_POINT;
    int match_count = 0;
    for (int y = 0; y < ROOM_HEIGHT; y++) {
        for (int x = 0; x < ROOM_WIDTH; x++) {
            const struct point position =
                room_get_plan_position(area.room->slot, x, y, false);
            if (is_position_accepted(context, &area, position) &&
                random_get_below(&context->layout->random, ++match_count) == 0)
                chosen = position;
        }
    }
    context->has_failed |= !match_count;
    return chosen;
}

uint8_t populate_find_mind(const struct populate_context *context,
                           const char *name)
{
    const int mind = registry_find_mind(context->registry, name);
    return (uint8_t)(mind < 0 ? 0 : mind);
}

static struct point find_central_position(struct populate_context *context,
                                          const struct room *room,
                                          int max_distance)
{
    return populate_find_position(
        context, (struct placement_area){.room = room,
                                         .center = room_get_center(room->slot),
                                         .max_distance = max_distance});
}

static void place_gem(struct populate_context *context, const struct room *room)
{
    const struct point position = find_central_position(
        context, room, room->role == ROLE_VAULT ? 2 : ROOM_WIDTH);
    if (point_is_valid(position))
        world_set_tile(&context->level->world, position, TILE_GEM);
}

static void place_nest(struct world *world, struct nest nest)
{
    if (!point_is_valid(nest.position))
        return;
    world_set_tile(world, nest.position, TILE_NEST);
    *nests_find(world, nest.position) = nest;
    for (int i = 0; i < nest.target_count; i++)
        spawn_nest_member(world, &nest);
}

static uint8_t get_nest_member_count(const struct dungeon_layout *layout,
                                     const struct species *species)
{
    if (species->prey_mask)
        return (uint8_t)(layout->depth->pack_size +
                         layout->difficulty->extra_pack_size);
    return species->size == SIZE_SMALL
               ? (uint8_t)dungeon_tuning.small_nest_members
               : 1;
}

static void place_room_nests(struct populate_context *context,
                             const struct room *room)
{
    struct world *world = &context->level->world;
    const bool has_shrine = room->role == ROLE_SHRINE;
    const struct placement_area area = {
        .room = room,
        .center = room_get_center(room->slot),
        .min_distance = has_shrine ? NEST_MAX_OFFSET + 2 : 0,
        .max_distance = has_shrine ? ROOM_WIDTH : NEST_MAX_OFFSET};
    for (int species = 0; species < world->rules.species_count; species++)
        if (mask_has(room->nest_species, species))
            place_nest(
                world,
                (struct nest){
                    .position = populate_find_position(context, area),
                    .species = (uint8_t)species,
                    .target_count = get_nest_member_count(
                        context->layout, &world->rules.species[species])});
}

/* Places a host that cannot cross back on the far side of link. It is
 * stationary, so that it stays within the hop's range of the near side. */
static void place_far_host(struct populate_context *context,
                           const struct room_link *link)
{
    struct dungeon_layout *layout = context->layout;
    const struct room *room = &layout->rooms[link->to];
    const int heading = link_get_heading(layout, link);
    const struct point host_position =
        point_step(point_step(link->border, heading), heading);
    const int species = dungeon_choose_host(
        layout, dungeon_get_compatible_species(layout, room) &
                    ~ruleset_get_passing_species(layout->rules, link->tile));
    struct world *world = &context->level->world;
    if (species != SPECIES_NONE &&
        world_can_place(world, species, host_position))
        actor_set_mind(world_add_actor(world, species, host_position),
                       registry_find_mind(context->registry, "guard"));
}

static void place_set_piece(struct populate_context *context,
                            const struct room *room)
{
    const struct set_piece *piece = room->set_piece;
    struct world *world = &context->level->world;
    for (int i = 0; i < ROOM_WIDTH * ROOM_HEIGHT; i++) {
        const char glyph = piece->plan[i / ROOM_WIDTH][i % ROOM_WIDTH];
        const struct point position =
            room_get_plan_position(room->slot, i % ROOM_WIDTH, i / ROOM_WIDTH,
                                   context->layout->is_set_piece_mirrored);
        const int species = ruleset_find_species_by_glyph(&world->rules, glyph);
        if (glyph == '1' || glyph == '2') {
            place_nest(world,
                       (struct nest){
                           .position = position,
                           .species = (uint8_t)ruleset_find_species_by_glyph(
                               &world->rules, piece->nest_species[glyph - '1']),
                           .target_count = (uint8_t)piece->nest_member_count});
        } else if (species >= 0 && world_can_place(world, species, position)) {
            struct actor *actor = world_add_actor(world, species, position);
            actor->facing = i / ROOM_WIDTH % 2 ? EAST : WEST;
            actor_set_mind(actor,
                           registry_find_mind(context->registry, piece->mind));
        }
    }
    for (int i = 0; i < context->layout->link_count; i++) {
        const struct room_link *link = &context->layout->links[i];
        if (&context->layout->rooms[link->to] == room ||
            (link->kind == LINK_OPEN &&
             &context->layout->rooms[link->from] == room))
            VECTOR_PUSH(context->level->annotations) = (struct annotation){
                ANNOTATION_HINT, link->border, alloc_string(piece->hint)};
    }
}

static void place_roamer(struct populate_context *context,
                         const struct room *room, int species)
{
    const struct point position =
        find_central_position(context, room, ROOM_WIDTH);
    if (point_is_valid(position))
        world_add_actor(&context->level->world, species, position);
}

/* Returns true if a nest in zone respawns actors that species can infect, which
 * would make its population unbounded. */
static bool has_infectable_nest(const struct dungeon_layout *layout, int zone,
                                int species)
{
    for (int i = 0; i < layout->room_count; i++)
        if (layout->rooms[i].zone == zone &&
            layout->rooms[i].nest_species &
                layout->rules->species[species].act.infect_mask)
            return true;
    return false;
}

static void place_roaming_predator(struct populate_context *context)
{
    struct dungeon_layout *layout = context->layout;
    for (int i = 0; i < MAX_ROAMER_ATTEMPTS; i++) {
        const int species = dungeon_choose_predator(layout);
        const int zone = dungeon_choose_predator_zone(layout);
        const struct room *room =
            layout_choose_room(layout, zone, BIT(ROLE_PLAIN));
        if (room && !has_infectable_nest(layout, zone, species)) {
            place_roamer(context, room, species);
            return;
        }
    }
}

static void place_roaming_actors(struct populate_context *context)
{
    struct dungeon_layout *layout = context->layout;
    const int zone_count = layout->size.zone_count;
    /* These would open doors and clear rubble before the player arrives. */
    const uint64_t gate_openers =
        ruleset_get_passing_species(layout->rules, TILE_DOOR) |
        ruleset_get_passing_species(layout->rules, TILE_RUBBLE);
    for (int i = 0; i < zone_count * dungeon_tuning.roaming_host_count; i++) {
        const struct room *room =
            layout_choose_room(layout, i % zone_count, ~BIT(ROLE_SET_PIECE));
        place_roamer(context, room, dungeon_choose_host(layout, ~gate_openers));
    }
    const int predator_count =
        layout_scale_predator_count(layout, layout->depth->roamer_count);
    for (int i = 0; i < predator_count; i++)
        place_roaming_predator(context);
}

int populate_count_reachable_gems(const struct populate_context *context)
{
    const struct grid *tiles = &context->level->world.tiles;
    int count = 0;
    for (size_t cell = 0; cell < grid_get_cell_count(tiles); cell++)
        count += tiles->cells[cell] == TILE_GEM &&
                 context->region_labels->cells[cell];
    return count;
}

static void place_gems(struct populate_context *context)
{
    struct dungeon_layout *layout = context->layout;
    const int zone_count = layout->size.zone_count;
    const int count = layout->depth->gem_count * layout->quest->gem_percent *
                      (100 + layout->modifier->extra_gem_percent) / (100 * 100);
    const int missing_count =
        layout->quest->min_gem_count - populate_count_reachable_gems(context);
    /* From the last zone, which is farthest from the entrance. */
    for (int i = 0; i < count || i < missing_count; i++)
        place_gem(context,
                  layout_choose_room(layout, zone_count - 1 - i % zone_count,
                                     ~BIT(ROLE_SET_PIECE)));
}

/* Places a nest in `zone`, whose members track the players. */
static void place_stalker_nest(struct populate_context *context, int zone,
                               int species, int member_count)
{
    const struct room *room =
        layout_choose_room(context->layout, zone, ~BIT(ROLE_ENTRANCE));

    place_nest(&context->level->world,
               (struct nest){
                   .position = find_central_position(context, room, ROOM_WIDTH),
                   .species = (uint8_t)species,
                   .target_count = (uint8_t)member_count,
                   .mind = populate_find_mind(context, "stalk")});
}

static void place_stalker_nests(struct populate_context *context)
{
    const struct dungeon_layout *layout = context->layout;
    const int last_zone = layout->size.zone_count - 1;
    const int wraith_count = layout->modifier->wraith_count;
    if (wraith_count) {
        place_stalker_nest(context, 1, WRAITH, wraith_count);
        place_stalker_nest(context, last_zone, WRAITH, wraith_count);
    }
    /* From opposite sides. */
    for (uint64_t rest = layout->raiders; rest; rest &= rest - 1)
        place_stalker_nest(context, rest == layout->raiders ? 0 : last_zone,
                           __builtin_ctzll(rest),
                           layout->depth->raider_count +
                               layout->difficulty->extra_pack_size);
}

void dungeon_populate(struct populate_context *context)
{
    struct dungeon_layout *layout = context->layout;
    for (int i = 0; i < layout->link_count; i++)
        if (layout->links[i].has_far_host)
            place_far_host(context, &layout->links[i]);
    for (int i = 0; i < layout->room_count; i++) {
        const struct room *room = &layout->rooms[i];
        if (room->role == ROLE_SET_PIECE)
            place_set_piece(context, room);
        else
            place_room_nests(context, room);
        for (int j = 0;
             room->role == ROLE_VAULT && j < dungeon_tuning.vault_gem_count;
             j++)
            place_gem(context, room);
    }
    place_gems(context);
    place_stalker_nests(context);
    place_roaming_actors(context);
}
