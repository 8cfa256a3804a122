#include "recording/decoder.h"

#include "base/text.h"
#include "mapfile/load.h"
#include "recording/game_fields.h"
#include "world/fog.h"
#include "world/mechanics/trips.h"
#include "world/spirit.h"

#include <string.h>

constexpr uint64_t UINT32_LIMIT = UINT64_C(1) << 32;

static uint8_t read_uint8(struct byte_reader *items, int limit)
{
    return (uint8_t)byte_reader_read_varint(items, (uint64_t)limit);
}

/* Reads a species, or a value from SPECIES_NONE up to max_special. */
static uint8_t read_species(struct byte_reader *items,
                            const struct world *world, int max_special)
{
    const int species =
        decode_species(byte_reader_read_varint(items, UINT32_LIMIT),
                       world->rules.species_count);
    const bool is_valid =
        species >= 0 && (species < SPECIES_NONE || species <= max_special);
    items->has_error |= !is_valid;
    return is_valid ? (uint8_t)species : 0;
}

static uint8_t read_tile_kind(struct byte_reader *items,
                              const struct world *world)
{
    const int kind = decode_kind(byte_reader_read_varint(items, UINT32_LIMIT),
                                 TILE_CODE_FIRST_DEFINED, TILE_BUILTIN_COUNT,
                                 world->rules.tile_count);
    items->has_error |= kind < 0;
    return kind < 0 ? 0 : (uint8_t)kind;
}

/* Always returns a position inside the map; an invalid cell id sets
 * `has_error`. */
static struct point read_position(struct byte_reader *items,
                                  const struct world *world)
{
    const struct point position = recording_get_cell_position(
        world, byte_reader_read_varint(items, UINT32_LIMIT));
    items->has_error |= !point_is_valid(position);
    return point_is_valid(position) ? position : point_make(0, 0);
}

static uint8_t read_mind(const struct decoder *decoder,
                         const struct world *world, struct byte_reader *items)
{
    uint32_t mind_index = read_uint8(items, MIND_INDEX_LIMIT);
    items->has_error |= !game_fields_decode_mind(
        world, &mind_index, decoder->mind_indexes, decoder->mind_count);
    return (uint8_t)mind_index;
}

static void decode_actor_fields(const struct decoder *decoder,
                                const struct world *world,
                                struct byte_reader *items, uint32_t mask,
                                struct actor *actor)
{
    if (mask_has(mask, ACTOR_FIELD_CELL))
        actor->position = read_position(items, world);
    if (mask_has(mask, ACTOR_FIELD_FLAGS))
        actor->flags = read_uint8(items, FLAGS_ALL + 1);
    if (mask_has(mask, ACTOR_FIELD_FACING))
        actor->facing = read_uint8(items, HEADING_COUNT);
    if (mask_has(mask, ACTOR_FIELD_HEALTH))
        actor->health = read_uint8(items, UINT8_MAX + 1);
    if (mask_has(mask, ACTOR_FIELD_STATE))
        actor->state = read_uint8(items, STATE_COUNT);
    if (mask_has(mask, ACTOR_FIELD_SPECIES))
        actor->species = read_species(items, world, 0);
    if (mask_has(mask, ACTOR_FIELD_MIND))
        actor->mind = read_mind(decoder, world, items);
    if (mask_has(mask, ACTOR_FIELD_ID))
        actor->id = byte_reader_read_varint(items, UINT32_LIMIT);
    if (mask_has(mask, ACTOR_FIELD_ALLY_OF))
        actor->player_number = read_uint8(items, world->player_count + 1);
}

static void decode_actor(struct decoder *decoder, struct world *world,
                         struct byte_reader *items)
{
    const uint32_t cell_id = byte_reader_read_varint(items, UINT32_LIMIT);
    const uint32_t mask =
        byte_reader_read_varint(items, BIT(ACTOR_FIELD_COUNT));
    const uint64_t required_fields = BIT(ACTOR_FIELD_ID + 1) - 1;
    struct actor *existing =
        world_get_actor_at(world, recording_get_cell_position(world, cell_id));
    struct actor actor = existing ? *existing : (struct actor){};
    const struct cold_fields cold_fields =
        existing ? *actor_get_cold_fields(world, existing)
                 : (struct cold_fields){.nest_position = NO_POINT};
    items->has_error |= !existing && (cell_id || (required_fields & ~mask));
    const struct trip trip =
        existing ? actor_get_trip(world, existing) : NO_TRIP;
    if (existing)
        world_remove_actor(world, existing);
    decode_actor_fields(decoder, world, items, mask, &actor);
    if (mask && !items->has_error)
        VECTOR_PUSH(decoder->pending_actors) =
            (struct pending_actor){actor, cold_fields, trip};
}

static void decode_tile(struct world *world, struct byte_reader *items,
                        bool is_edit)
{
    const struct point position = read_position(items, world);
    const int kind = read_tile_kind(items, world);
    if (items->has_error)
        return;
    world_set_tile(world, position, kind);
    if (is_edit) /* as in COMMAND_SET_TILE */
        fog_reveal_tile(world, position);
}

static void decode_bolt(struct world *world, struct byte_reader *items)
{
    struct bolt bolt = {.position = read_position(items, world),
                        .remaining_ticks = 1};
    bolt.heading = read_uint8(items, HEADING_COUNT);
    bolt.species = read_species(items, world, 0);
    VECTOR_PUSH(world->bolts) = bolt;
}

static void decode_event(struct world *world, struct byte_reader *items)
{
    struct event event = {.position = read_position(items, world)};
    event.kind = read_uint8(items, EVENT_COUNT);
    event.subject = read_species(
        items, world, event.kind == EVENT_BODY_LOST ? CAUSE_MAX : SPECIES_NONE);
    event.object = event.kind == EVENT_BLOCKED ? read_tile_kind(items, world)
                   : event.kind == EVENT_PERK_TAKEN
                       ? read_uint8(items, PERK_COUNT)
                       : read_species(items, world, SPECIES_NONE);
    decode_event_players(&event, byte_reader_read_varint(items, UINT32_LIMIT));
    items->has_error |=
        event.kind == EVENT_TILE_CHANGED ||
        ((event.kind == EVENT_HOPPED || event.kind == EVENT_HOP_ON_DEATH) &&
         event.object == SPECIES_NONE);
    if (!items->has_error)
        VECTOR_PUSH(world->events) = event;
}

static void decode_game_field(const struct decoder *decoder,
                              const struct world *world,
                              uint32_t values[GAME_FIELD_COUNT],
                              struct byte_reader *items)
{
    const int code = read_uint8(items, GAME_FIELD_COUNT);
    uint32_t value = byte_reader_read_varint(items, UINT32_LIMIT);
    items->has_error |= !game_fields_decode_value(
        world, code, &value, decoder->mind_indexes, decoder->mind_count);
    if (!items->has_error)
        values[code] = value;
}

static bool insert_pending_actors(struct decoder *decoder, struct world *world)
{
    for (int i = 0; i < decoder->pending_actors.count; i++) {
        const struct pending_actor *pending = &decoder->pending_actors.items[i];
        if (world_get_actor_at(world, pending->actor.position) ||
            world->actors.count == WORLD_MAX_ACTORS)
            return false;
        actor_set_trip(
            world,
            world_insert_actor(world, &pending->actor, pending->cold_fields),
            pending->trip);
    }
    return true;
}

/* Unlike update_player_views(), preserves the recorded mark. */
static void update_visibility(struct world *world)
{
    for (int i = 0; i < world->player_count; i++)
        fog_update_view(world, &world->players[i]);
}

static bool apply_delta_chunk(struct decoder *decoder, struct level *level,
                              int kind, struct byte_reader items)
{
    struct world *world = &level->world;
    struct game_fields fields;
    int player_index = 0;
    game_fields_capture(&fields, level);
    /* game_fields_apply() attaches the bodies again. */
    for (int i = 0; i < world->player_count; i++)
        if (world->players[i].body != NO_ACTOR)
            world_release_body(world,
                               player_get_body(world, &world->players[i]));
    world->events.count = world->bolts.count = decoder->pending_actors.count =
        0;
    while (items.next < items.end && !items.has_error) {
        switch (*items.next++) {
        case ITEM_ACTOR:
            decode_actor(decoder, world, &items);
            break;
        case ITEM_TILE:
            decode_tile(world, &items, kind == CHUNK_EDIT);
            break;
        case ITEM_BOLT:
            decode_bolt(world, &items);
            break;
        case ITEM_EVENT:
            decode_event(world, &items);
            break;
        case ITEM_GAME_FIELD:
            decode_game_field(decoder, world, fields.values[player_index],
                              &items);
            break;
        case ITEM_PLAYER:
            player_index =
                read_uint8(&items, game_fields_get_player_count(world));
            break;
        default:
            items.has_error = true;
        }
    }
    const bool is_inserted = insert_pending_actors(decoder, world);
    game_fields_apply(&fields, level);
    world->tick += kind == CHUNK_TICK && world->tick < WORLD_MAX_TICK;
    update_visibility(world);
    return is_inserted && !items.has_error;
}

static bool apply_world_chunk(const struct decoder *decoder,
                              struct level *level, struct chunk chunk)
{
    const struct source source = {
        .name = "recording",
        .text = (const char *)chunk.body.next,
        .size = (size_t)(chunk.body.end - chunk.body.next)};
    struct level loaded;
    struct error ignored;
    if (!load_level(&loaded, nullptr,
                    &(struct load_request){.source = &source,
                                           .registry = decoder->registry},
                    &ignored))
        return false;
    level_free(level);
    *level = loaded;
    memset(decoder->registry->notes, 0, sizeof decoder->registry->notes);

    /* Tick chunks do not update mind state, so the loaded state would become
     * stale. */
    struct world *world = &level->world;
    for (int i = 0; i < world->actors.count; i++)
        world->actors.items[i].memory = (struct mind_state){};
    update_player_views(world);
    world->events.count = 0;
    if (chunk.kind == CHUNK_LEVEL)
        world_emit_event(world, EVENT_LEVEL, world_get_first_body(world),
                         nullptr);
    return true;
}

static bool apply_note_chunk(const struct decoder *decoder,
                             struct byte_reader body)
{
    const int mind = read_uint8(&body, decoder->mind_count);

    if (body.has_error || body.end - body.next >= MIND_NOTE_SIZE)
        return false;
    text_sanitize_bytes(decoder->registry->notes[decoder->mind_indexes[mind]],
                        MIND_NOTE_SIZE, body.next,
                        (size_t)(body.end - body.next));
    return true;
}

bool decoder_map_mind_names(struct decoder *decoder,
                            struct mind_registry *registry, char *names)
{
    decoder->registry = registry;
    char *tokenizer_state = nullptr;
    for (char *name = strtok_r(names, " ", &tokenizer_state); name;
         name = strtok_r(nullptr, " ", &tokenizer_state)) {
        int mind_index = registry_find_mind(registry, name);
        if (mind_index < 0 && !name[text_get_name_length(name)])
            mind_index = registry_add_mind(
                registry, (struct mind){.name = name, .description = "a bot"});
        if (mind_index < 0 || decoder->mind_count == REGISTRY_MAX_MINDS)
            return false;
        decoder->mind_indexes[decoder->mind_count++] = (uint8_t)mind_index;
    }
    return true;
}

bool decoder_apply_chunk(struct decoder *decoder, struct level *level,
                         struct chunk chunk)
{
    if (chunk.kind == CHUNK_NOTE)
        return apply_note_chunk(decoder, chunk.body);
    decoder->edit_revision += chunk.kind != CHUNK_TICK;
    return is_delta_chunk(chunk.kind)
               ? apply_delta_chunk(decoder, level, chunk.kind, chunk.body)
               : apply_world_chunk(decoder, level, chunk);
}

void decoder_free(struct decoder *decoder)
{
    free(decoder->pending_actors.items);
}
