#include "world/world.h"

#include "world/fog.h"
#include "world/mechanics/fixtures.h"
#include "world/nests.h"

#include <assert.h>
#include <string.h>

static void index_tiles(struct world *world)
{
    for (int y = 0; y < world->tiles.height; y++) {
        for (int x = 0; x < world->tiles.width; x++) {
            const struct point position = point_make(x, y);
            const int kind = grid_get_kind(&world->tiles, position);
            world->tile_counts[kind]++;
            if (ruleset_is_tile_like(&world->rules, kind, TILE_GRASS))
                spatial_index_add(&world->grass_index, 0, position);
            if (kind == TILE_NEST)
                nests_add(world, position);
            if (mask_has(TILES_WITH_FIXTURE, kind))
                fixtures_ensure(world, position);
        }
    }
}

struct player make_player(int index)
{
    struct player player = {.name = PLAYER_DEFAULT_NAME,
                            .team = (uint8_t)index,
                            .progress = {.lives = 1, .cause = CAUSE_NONE},
                            .body = NO_ACTOR,
                            .mark = NO_ACTOR,
                            .start_position = NO_POINT,
                            .fov = {.radius = -1}};
    for (int species = 0; species < SPECIES_MAX; species++)
        player.last_seen[species] = NO_POINT;
    return player;
}

static void free_player(struct player *player)
{
    grid_free(&player->remembered);
    free(player->ally_fovs);
    free(player->tile_log);
}

void world_init(struct world *world, const struct ruleset *rules,
                struct grid tiles, uint64_t seed)
{
    *world = (struct world){.seed = seed,
                            .tiles = tiles,
                            .may_have_allies = true,
                            .ecology = {.regrow_ticks = 30 * TICKS_PER_SECOND}};
    world->rules = *rules; /* in the initializer, it needs a stack copy */
    for (int species = 0; species < rules->species_count; species++)
        world->ecology.diets[species] = rules->species[species].diet;
    for (int index = 0; index < PLAYER_MAX; index++)
        world->players[index] = make_player(index);
    world->occupants =
        alloc_zeroed(grid_get_cell_count(&tiles), sizeof(int32_t));
    spatial_index_init(&world->actor_index, &tiles, rules->species_count);
    spatial_index_init(&world->grass_index, &tiles, 1);
    transparency_map_init(&world->transparency, &tiles, rules->opaque_tiles);
    index_tiles(world);
}

void world_free(struct world *world)
{
    grid_free(&world->tiles);
    for (int index = 0; index < PLAYER_MAX; index++)
        free_player(&world->players[index]);
    spatial_index_free(&world->actor_index);
    spatial_index_free(&world->grass_index);
    transparency_map_free(&world->transparency);
    free(world->occupants);
    free(world->actors.items);
    free(world->cold_fields.items);
    free(world->trips.items);
    free(world->bolts.items);
    free(world->nests.items);
    free(world->fixtures.items);
    free(world->events.items);
    free(world->ready_actors.items);
    free(world->moves.items);
    free(world->move_indexes.items);
    free(world->collisions.items);
    free(world->claimants.items);
    free(world->action_queue.items);
    free(world->dead_positions.items);
    memset(world, 0, sizeof *world);
}

int world_get_initial_lives(const struct world *world)
{
    return world->goals.initial_lives ? world->goals.initial_lives : 1;
}

void world_set_player_count(struct world *world, int count)
{
    assert(count >= 0 && count <= PLAYER_MAX);
    for (int index = count; index < world->player_count; index++) {
        if (world->players[index].body != NO_ACTOR)
            world_remove_actor(world,
                               player_get_body(world, &world->players[index]));
        free_player(&world->players[index]);
        world->players[index] = make_player(index);
    }
    for (int i = 0; count < world->player_count && i < world->actors.count; i++)
        if (world->actors.items[i].player_number > count)
            world->actors.items[i].player_number = NO_PLAYER;
    for (int index = world->player_count; index < count; index++)
        world->players[index].progress.lives = world_get_initial_lives(world);
    world->player_count = count;
    if (world->has_fog)
        fog_enable(world);
}

int world_find_player(const struct world *world, const char *name)
{
    for (int index = 0; index < world->player_count; index++)
        if (strcmp(world->players[index].name, name) == 0)
            return index;
    return -1;
}

void world_release_body(struct world *world, struct actor *body)
{
    assert(world_is_player(world, body));
    struct player *player = actor_get_player(world, body);
    player->last_mind = body->mind;
    player->body = NO_ACTOR;
    body->player_number = NO_PLAYER;
}

static bool is_passability_equal(const struct ruleset *rules, int first_kind,
                                 int second_kind)
{
    for (int species = 0; species < rules->species_count; species++)
        if (mask_has(rules->species[species].passable_tiles, first_kind) !=
            mask_has(rules->species[species].passable_tiles, second_kind))
            return false;
    return first_kind != TILE_EXIT && second_kind != TILE_EXIT;
}

void world_set_tile(struct world *world, struct point position, int kind)
{
    assert(grid_contains(&world->tiles, position) &&
           kind < world->rules.tile_count);
    const int old_kind = grid_get_kind(&world->tiles, position);
    if (kind == old_kind)
        return;
    world->tiles.cells[grid_get_cell(&world->tiles, position)] = (uint8_t)kind;
    world->passability_revision +=
        !is_passability_equal(&world->rules, old_kind, kind);
    world->tile_counts[old_kind]--;
    world->tile_counts[kind]++;
    transparency_map_set(&world->transparency, position,
                         !mask_has(world->rules.opaque_tiles, kind));
    if (ruleset_is_tile_like(&world->rules, old_kind, TILE_GRASS))
        spatial_index_remove(&world->grass_index, 0, position);
    if (ruleset_is_tile_like(&world->rules, kind, TILE_GRASS))
        spatial_index_add(&world->grass_index, 0, position);
    if (old_kind == TILE_NEST)
        nests_remove(world, position);
    if (kind == TILE_NEST)
        nests_add(world, position);
    fixtures_handle_tile_change(world, position);
    for (int i = 0; !world->has_fog && i < world->player_count; i++)
        fog_log_tile_change(world, &world->players[i], position, old_kind,
                            kind);
    VECTOR_PUSH(world->events) = (struct event){.kind = EVENT_TILE_CHANGED,
                                                .subject = (uint8_t)old_kind,
                                                .object = (uint8_t)kind,
                                                .position = position};
}

bool world_can_place(const struct world *world, int species,
                     struct point position)
{
    if (!grid_contains(&world->tiles, position) ||
        world_get_actor_at(world, position))
        return false;
    return ruleset_can_stand_on(&world->rules,
                                grid_get_kind(&world->tiles, position),
                                world->rules.species[species].passable_tiles);
}

static void set_occupant(struct world *world, int index)
{
    const struct point position = world->actors.items[index].position;
    world->occupants[grid_get_cell(&world->tiles, position)] = index + 1;
}

static void index_actor(struct world *world, const struct actor *actor)
{
    spatial_index_add(&world->actor_index, actor->species, actor->position);
    world->population[actor->species]++;
}

static void unindex_actor(struct world *world, struct actor *actor)
{
    spatial_index_remove(&world->actor_index, actor->species, actor->position);
    world->population[actor->species]--;
    nests_set_membership(world, actor, NO_POINT);
}

static struct actor make_actor(const struct world *world, uint32_t id,
                               int species, struct point position)
{
    return (struct actor){.id = id,
                          .position = position,
                          .ready_tick = world->tick,
                          .species = (uint8_t)species,
                          .mind = world->species_minds[species],
                          .facing = (uint8_t)(random_mix(id) % HEADING_COUNT),
                          .health = world->rules.species[species].max_health};
}

static struct cold_fields make_cold_fields(const struct world *world,
                                           int species)
{
    return (struct cold_fields){
        .nest_position = NO_POINT,
        .starvation_tick =
            world->tick + world->ecology.diets[species].initial_energy};
}

struct actor *world_insert_actor(struct world *world, const struct actor *actor,
                                 struct cold_fields cold_fields)
{
    assert(grid_contains(&world->tiles, actor->position) &&
           !world->occupants[grid_get_cell(&world->tiles, actor->position)]);
    VECTOR_PUSH(world->actors) = *actor;
    VECTOR_PUSH(world->cold_fields) =
        (struct cold_fields){NO_POINT, cold_fields.starvation_tick};
    if (world->trips.count)
        VECTOR_PUSH(world->trips) = NO_TRIP;
    struct actor *added = &world->actors.items[world->actors.count - 1];
    set_occupant(world, world->actors.count - 1);
    index_actor(world, added);
    world->may_have_allies |= actor->player_number != NO_PLAYER;
    nests_set_membership(world, added, cold_fields.nest_position);
    if (added->id > world->last_id)
        world->last_id = added->id;
    return added;
}

struct actor *world_add_actor(struct world *world, int species,
                              struct point position)
{
    const struct actor actor =
        make_actor(world, world->last_id + 1, species, position);
    return world_insert_actor(world, &actor, make_cold_fields(world, species));
}

void world_relocate_actor(struct world *world, struct actor *actor,
                          struct point position)
{
    assert(!world_get_actor_at(world, position) ||
           world_get_actor_at(world, position) == actor);
    world->occupants[grid_get_cell(&world->tiles, actor->position)] = 0;
    world_set_position(world, actor, position);
    set_occupant(world, world_get_index(world, actor));
}

void world_swap_positions(struct world *world, struct actor *first,
                          struct actor *second)
{
    const struct point from = first->position;
    const struct point to = second->position;
    /* Each call toggles both bits, so two in one layer cancel. */
    spatial_index_move(&world->actor_index, first->species, from, to);
    spatial_index_move(&world->actor_index, second->species, to, from);
    first->position = to;
    second->position = from;
    set_occupant(world, world_get_index(world, first));
    set_occupant(world, world_get_index(world, second));
}

static int remap_swapped_index(int index, int first, int second)
{
    return index == first ? second : index == second ? first : index;
}

void world_swap_actors(struct world *world, int first, int second)
{
    const struct actor temporary = world->actors.items[first];
    world->actors.items[first] = world->actors.items[second];
    world->actors.items[second] = temporary;
    const struct cold_fields cold_fields = world->cold_fields.items[first];
    world->cold_fields.items[first] = world->cold_fields.items[second];
    world->cold_fields.items[second] = cold_fields;
    if (world->trips.count) {
        const struct trip trip = world->trips.items[first];
        world->trips.items[first] = world->trips.items[second];
        world->trips.items[second] = trip;
    }
    set_occupant(world, first);
    set_occupant(world, second);
    for (int i = 0; i < world->player_count; i++) {
        struct player *player = &world->players[i];
        player->body = remap_swapped_index(player->body, first, second);
        player->mark = remap_swapped_index(player->mark, first, second);
    }
}

void world_remove_actor(struct world *world, struct actor *actor)
{
    const int last_index = world->actors.count - 1;
    const int cell = grid_get_cell(&world->tiles, actor->position);
    if (world_is_player(world, actor))
        world_release_body(world, actor);
    unindex_actor(world, actor);
    world_swap_actors(world, world_get_index(world, actor), last_index);
    world->occupants[cell] = 0;
    world->actors.count--;
    world->cold_fields.count--;
    if (world->trips.count)
        world->trips.count--;
    for (int i = 0; i < world->player_count; i++)
        if (world->players[i].mark == last_index)
            world->players[i].mark = NO_ACTOR;
}

void world_transform_actor(struct world *world, struct actor *actor,
                           int species)
{
    const uint8_t player_number = actor_get_player_number(world, actor);
    unindex_actor(world, actor);
    *actor = make_actor(world, actor->id, species, actor->position);
    actor->player_number = player_number;
    *actor_get_cold_fields(world, actor) = make_cold_fields(world, species);
    if (world->trips.count)
        world->trips.items[world_get_index(world, actor)] = NO_TRIP;
    index_actor(world, actor);
}

int world_find_index(const struct world *world, uint32_t id)
{
    for (int i = 0; i < world->actors.count; i++)
        if (world->actors.items[i].id == id)
            return i;
    return NO_ACTOR;
}

char world_get_glyph(const struct world *world, struct point position)
{
    const struct actor *actor = world_get_actor_at(world, position);
    if (!actor)
        return world->rules.tiles[grid_get_kind(&world->tiles, position)].glyph;
    if (world_is_player(world, actor))
        return PLAYER_GLYPH;
    return actor_get_species(world, actor)->glyph;
}

struct event *world_emit_event(struct world *world, enum event_kind kind,
                               const struct actor *subject,
                               const struct actor *object)
{
    const struct actor *position_source = object ? object : subject;
    VECTOR_PUSH(world->events) = (struct event){
        .kind = kind,
        .subject = subject ? subject->species : SPECIES_NONE,
        .object = object ? object->species : SPECIES_NONE,
        .subject_player = actor_get_player_number(world, subject),
        .object_player = actor_get_player_number(world, object),
        .position = position_source ? position_source->position : NO_POINT};
    return &world->events.items[world->events.count - 1];
}

bool world_has_event(const struct world *world, enum event_kind kind)
{
    for (int i = 0; i < world->events.count; i++)
        if (world->events.items[i].kind == kind)
            return true;
    return false;
}
