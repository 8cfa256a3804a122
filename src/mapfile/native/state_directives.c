#include "mapfile/native/state_directives.h"

#include "level/attributes.h"
#include "world/mechanics/fixtures.h"
#include "world/mechanics/trips.h"
#include "world/nests.h"

#include <inttypes.h>
#include <sys/param.h>

/* Returns the legend value at position if it is a species or LEGEND_PLAYER,
 * else UNSET. */
static int get_grid_actor(const struct tokenizer *tokenizer,
                          struct point position)
{
    const struct glyph_grid *glyph_grid = &tokenizer->builder->glyph_grid;
    const int legend_value =
        glyph_grid->grid.cells
            ? glyph_grid_get_glyph(glyph_grid, position.x, position.y)
                  ->legend_value
            : UNSET;
    return legend_value >= LEGEND_PLAYER ? legend_value : UNSET;
}

static bool check_actor(const struct tokenizer *tokenizer,
                        const struct actor *actor)
{
    const struct world *world = &tokenizer->builder->level->world;
    const struct species *species = actor_get_species(world, actor);
    const int grid_value = get_grid_actor(tokenizer, actor->position);
    if (world_get_actor_at(world, actor->position))
        return TOKENIZER_SET_ERROR(
            tokenizer, "position %d,%d is occupied by another actor",
            actor->position.x, actor->position.y);
    if (grid_value > LEGEND_PLAYER &&
        grid_value != LEGEND_FIRST_SPECIES + actor->species)
        return TOKENIZER_SET_ERROR(
            tokenizer, "species %s conflicts with the %s glyph at %d,%d",
            species->name, legend_get_value_name(&world->rules, grid_value),
            actor->position.x, actor->position.y);
    if (!world_can_place(world, actor->species, actor->position))
        return TOKENIZER_SET_ERROR(
            tokenizer, "species %s cannot occupy tile '%s' at %d,%d",
            species->name,
            world->rules.tiles[grid_get_kind(&world->tiles, actor->position)]
                .name,
            actor->position.x, actor->position.y);
    if (actor->player_number > world->player_count)
        return TOKENIZER_SET_ERROR(tokenizer,
                                   "player=%d exceeds the player count, %d",
                                   actor->player_number, world->player_count);
    if (actor->health > species->max_health)
        return TOKENIZER_SET_ERROR(
            tokenizer, "health=%d exceeds the maximum of %d for species %s",
            actor->health, species->max_health, species->name);
    return actor->id <= tokenizer->max_id ||
           TOKENIZER_SET_ERROR(tokenizer,
                               "id=%" PRIu32 " exceeds clock last-id=%" PRIu32,
                               actor->id, tokenizer->max_id);
}

/* A goal on an impassable tile is valid: terrain can change. */
static bool check_trip(const struct tokenizer *tokenizer,
                       const struct actor_record *record)
{
    const struct trip *trip = &record->trip;
    const struct grid *tiles = &tokenizer->builder->level->world.tiles;
    const bool is_goal_inside = grid_contains(tiles, trip->goal);
    const struct point position = is_goal_inside ? trip->origin : trip->goal;
    return point_is_equal(position, NO_POINT) ||
           grid_contains(tiles, position) ||
           TOKENIZER_SET_ERROR(tokenizer, "%s=%d,%d is outside the %dx%d grid",
                               is_goal_inside ? "from" : "goal", position.x,
                               position.y, tiles->width, tiles->height);
}

/* Overwrites new_actor with the attributes in record; sentinel values keep its
 * defaults. */
static void apply_actor_record(struct world *world, struct actor *new_actor,
                               const struct actor_record *record)
{
    struct actor actor = record->actor;
    if (!actor.id)
        actor.id = new_actor->id;
    if (actor.facing == HEADING_NONE)
        actor.facing = new_actor->facing;
    if (actor.mind == MIND_UNRESOLVED)
        actor_set_mind(&actor, new_actor->mind);
    actor.ready_tick = world->tick + record->cooldown_ticks;
    if (record->energy != INT32_MIN)
        actor_get_cold_fields(world, new_actor)->starvation_tick =
            MAX(world->tick + record->energy, 0);
    *new_actor = actor;
    if (!world_is_player(world, new_actor))
        nests_set_membership(world, new_actor, record->nest_position);
    if (!point_is_valid(record->trip.goal))
        return;
    if (point_is_valid(record->trip.origin))
        actor_set_trip(world, new_actor, record->trip);
    else
        actor_set_goal(world, new_actor, record->trip.goal);
}

bool directive_parse_actor(struct tokenizer *tokenizer)
{
    struct level_builder *builder = tokenizer->builder;
    struct world *world = &builder->level->world;
    int species;
    struct point position;
    if (!tokenizer_read_species(tokenizer, &species) ||
        !tokenizer_read_point(tokenizer, &position))
        return false;
    const int grid_value = get_grid_actor(tokenizer, position);
    struct actor_record record =
        attributes_get_actor_defaults(world, species, position);
    if (grid_value == LEGEND_PLAYER)
        record.actor.mind = (uint8_t)builder->request->registry->keyboard_index;
    if (!tokenizer_read_attributes(tokenizer, actor_attributes, &record))
        return false;
    /* The grid was edited after it was saved, and takes precedence. */
    if (builder->report->is_saved_state && record.actor.id &&
        grid_value != LEGEND_PLAYER &&
        grid_value != LEGEND_FIRST_SPECIES + species) {
        tokenizer->skipped_count++;
        return true;
    }
    struct player *player =
        grid_value == LEGEND_PLAYER
            ? builder_find_bodiless_player(builder, record.actor.player_number)
            : nullptr;
    if (grid_value == LEGEND_PLAYER && !player)
        return TOKENIZER_SET_ERROR(
            tokenizer, "player=%d is undeclared or already has a body",
            record.actor.player_number);
    if (player)
        record.actor.player_number = player_get_number(world, player);
    if (!check_actor(tokenizer, &record.actor) ||
        !check_trip(tokenizer, &record))
        return false;

    const uint32_t last_id = world->last_id;
    if (record.actor.id)
        world->last_id = record.actor.id - 1;
    struct actor *actor = builder_add_actor(
        builder, species, position, line_get_location(tokenizer->line, 0));
    if (!actor)
        return false;
    if (record.actor.id)
        world->last_id = last_id;
    if (player)
        level_enter_host(builder->level, player, actor,
                         builder->request->registry->keyboard_index);
    apply_actor_record(world, actor, &record);
    return true;
}

bool directive_parse_under(struct tokenizer *tokenizer)
{
    const int kind = ruleset_find_tile(tokenizer->builder->rules,
                                       tokenizer_read_token(tokenizer));
    struct point position;
    if (kind < 0)
        return TOKENIZER_SET_ERROR(
            tokenizer, "unknown tile '%.60s'; see --list for the tile names",
            tokenizer->token);
    if (!tokenizer_read_point(tokenizer, &position))
        return false;
    if (get_grid_actor(tokenizer, position) == UNSET)
        return tokenizer->builder->report->is_saved_state ||
               TOKENIZER_SET_ERROR(
                   tokenizer, "position %d,%d has no actor glyph in the grid",
                   position.x, position.y);
    tokenizer->terrain.cells[grid_get_cell(&tokenizer->terrain, position)] =
        (uint8_t)kind;
    return true;
}

/* Sets `*mind` to 0 (none) if it is MIND_UNRESOLVED, which only saved state may
 * contain. */
static void clear_unresolved_mind(uint8_t *mind)
{
    if (*mind == MIND_UNRESOLVED)
        *mind = 0;
}

bool directive_parse_nest(struct tokenizer *tokenizer)
{
    struct nest record = attributes_nest_defaults;
    if (!tokenizer_read_point(tokenizer, &record.position) ||
        !tokenizer_read_attributes(tokenizer, nest_attributes, &record))
        return false;
    clear_unresolved_mind(&record.mind);
    struct nest *nest =
        nests_find(&tokenizer->builder->level->world, record.position);
    if (!nest && tokenizer->builder->report->is_saved_state) {
        tokenizer->skipped_count++;
        return true;
    }
    if (!nest)
        return TOKENIZER_SET_ERROR(
            tokenizer, "position %d,%d has no nest glyph ('%c') in the grid",
            record.position.x, record.position.y,
            tokenizer->builder->rules->tiles[TILE_NEST].glyph);
    if (record.species == SPECIES_NONE)
        record.target_count = 0;
    record.member_count = nest->member_count;
    *nest = record;
    tokenizer->nest_count++;
    return true;
}

bool directive_parse_fixture(struct tokenizer *tokenizer)
{
    struct world *world = &tokenizer->builder->level->world;
    struct fixture record = {};
    if (!tokenizer_read_point(tokenizer, &record.position) ||
        !tokenizer_read_attributes(tokenizer, fixture_attributes, &record))
        return false;
    clear_unresolved_mind(&record.mind);
    const int kind = grid_get_kind(&world->tiles, record.position);
    if (mask_has(TILES_WITH_FIXTURE | BIT(TILE_EXIT), kind))
        *fixtures_ensure(world, record.position) = record;
    else if (tokenizer->builder->report->is_saved_state)
        tokenizer->skipped_count++;
    else
        return TOKENIZER_SET_ERROR(
            tokenizer,
            "position %d,%d has tile '%s'; expected a shrine, plate, "
            "portcullis or exit",
            record.position.x, record.position.y,
            world->rules.tiles[kind].name);
    return true;
}

bool directive_parse_mechanics(struct tokenizer *tokenizer)
{
    struct mechanics *mechanics = &tokenizer->builder->level->world.mechanics;
    if (!tokenizer_read_attributes(tokenizer, mechanics_attributes, mechanics))
        return false;
    clear_unresolved_mind(&mechanics->recruit_mind);
    clear_unresolved_mind(&mechanics->alarm_mind);
    return true;
}

bool directive_parse_bolt(struct tokenizer *tokenizer)
{
    struct bolt bolt = {.species = ROBOT};
    if (!tokenizer_read_point(tokenizer, &bolt.position) ||
        !tokenizer_read_attributes(tokenizer, bolt_attributes, &bolt))
        return false;
    VECTOR_PUSH(tokenizer->builder->level->world.bolts) = bolt;
    return true;
}

bool directive_parse_seen(struct tokenizer *tokenizer)
{
    int species;
    struct point position;
    if (!tokenizer_read_species(tokenizer, &species) ||
        !tokenizer_read_point(tokenizer, &position) ||
        !tokenizer_read_player(tokenizer))
        return false;
    tokenizer->builder->level->world.players[tokenizer->player_index]
        .last_seen[species] = position;
    return true;
}

bool directive_parse_spirit(struct tokenizer *tokenizer)
{
    struct level *level = tokenizer->builder->level;
    struct attribute attributes[PLAYER_ATTRIBUTE_MAX];
    attributes_list_for_player(attributes);
    if (!tokenizer_read_player(tokenizer) ||
        !tokenizer_read_attributes(tokenizer, attributes, level))
        return false;
    struct player *player = &level->world.players[tokenizer->player_index];
    const struct actor *body = player_get_body(&level->world, player);
    if (player->original_mind == MIND_UNRESOLVED)
        player->original_mind =
            level->world.species_minds[body ? body->species : HUMAN];
    clear_unresolved_mind(&player->progress.spare_mind);
    if (player->last_mind == MIND_UNRESOLVED)
        player->last_mind =
            (uint8_t)tokenizer->builder->request->registry->keyboard_index;
    return true;
}

bool directive_parse_progress(struct tokenizer *tokenizer)
{
    struct level *level = tokenizer->builder->level;
    if (!tokenizer_read_attributes(tokenizer, progress_attributes, level))
        return false;
    return grid_contains(&level->world.tiles, level->progress.entrance) ||
           TOKENIZER_SET_ERROR(
               tokenizer, "entrance=%d,%d is outside the %dx%d grid",
               level->progress.entrance.x, level->progress.entrance.y,
               level->world.tiles.width, level->world.tiles.height);
}

/* Copies the next token, which may be empty, to `output` of `size` bytes. */
static bool read_history_field(struct tokenizer *tokenizer,
                               const char *field_name, char *output,
                               size_t size)
{
    const char *token = tokenizer_read_token(tokenizer);
    const size_t length = text_get_name_length(token);
    if (token[length] || length >= size)
        return TOKENIZER_SET_ERROR(
            tokenizer,
            "invalid %s '%.60s'; expected at most %zu letters, digits, - and _",
            field_name, token, size - 1);
    memcpy(output, token, length + 1);
    return true;
}

bool directive_parse_history(struct tokenizer *tokenizer)
{
    int32_t depth;
    if (!tokenizer_parse_count(tokenizer, "DEPTH",
                               tokenizer_read_token(tokenizer), DUNGEON_DEPTHS,
                               &depth))
        return false;
    struct depth_history *history =
        &tokenizer->builder->level->progress.history[depth - 1];
    return read_history_field(tokenizer, "BODIES", history->bodies,
                              sizeof history->bodies) &&
           read_history_field(tokenizer, "CHOICE", history->choice,
                              sizeof history->choice);
}
