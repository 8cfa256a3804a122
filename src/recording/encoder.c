#include "recording/encoder.h"

#include "base/file.h"
#include "base/text.h"
#include "mapfile/native/writer.h"
#include "recording/game_fields.h"

#include <assert.h>
#include <string.h>

/* A keyframe is written once the deltas since the last one exceed this multiple
 * of its size. This bounds both the keyframe overhead and the cost of a
 * seek. */
constexpr int KEYFRAME_SIZE_RATIO = 4;
constexpr int KEYFRAME_MIN_INTERVAL_BYTES = 1 << 17;

#define ENCODE_ITEM(encoder, kind, ...)                                        \
    encode_item(encoder, kind, (const uint32_t[]){__VA_ARGS__},                \
                COUNT_OF(((const uint32_t[]){__VA_ARGS__})))

static void append_chunk(struct encoder *encoder, enum chunk_kind kind,
                         const void *body, size_t size)
{
    const int previous_size = encoder->output.count;
    byte_vector_append_chunk(&encoder->output, (int)kind, body, size);
    encoder->bytes_until_keyframe -= encoder->output.count - previous_size;
}

static void encode_changed_notes(struct encoder *encoder)
{
    static_assert(REGISTRY_MAX_MINDS <= 0x80,
                  "a mind index is a one-byte varint");
    const struct mind_registry *registry = encoder->registry;
    for (int i = registry->built_in_count; i < registry->count; i++) {
        if (strcmp(encoder->notes[i], registry->notes[i]) == 0)
            continue;
        memcpy(encoder->notes[i], registry->notes[i], MIND_NOTE_SIZE);
        uint8_t body[1 + MIND_NOTE_SIZE] = {(uint8_t)i};
        memcpy(body + 1, registry->notes[i], MIND_NOTE_SIZE);
        append_chunk(encoder, CHUNK_NOTE, body, 1 + strlen(registry->notes[i]));
    }
}

static void encode_world_chunk(struct encoder *encoder, enum chunk_kind kind)
{
    const struct level *level = encoder->level;
    const struct world *world = &level->world;
    size_t size;
    char *text = write_level_to_memory(level, encoder->registry, &size);
    append_chunk(encoder, kind, text, size);
    free(text);
    memset(encoder->notes, 0, sizeof encoder->notes);
    encode_changed_notes(encoder);

    encoder->needs_world_chunk = false;
    encoder->is_edited = level->is_edited;
    encoder->player_count = world->player_count;
    encoder->bytes_until_keyframe =
        KEYFRAME_MIN_INTERVAL_BYTES + KEYFRAME_SIZE_RATIO * (int64_t)size;
    game_fields_capture(&encoder->game_fields, level);
    encoder->actors.count = 0;
    for (int i = 0; i < world->actors.count; i++)
        VECTOR_PUSH(encoder->actors) =
            recording_get_actor_fields(world, &world->actors.items[i]);
}

static void encode_item(struct encoder *encoder, int kind,
                        const uint32_t *values, int count)
{
    VECTOR_RESERVE(encoder->items,
                   encoder->items.count + 1 + count * VARINT_MAX_SIZE);
    uint8_t *end = encoder->items.items + encoder->items.count;
    *end++ = (uint8_t)kind;
    for (int i = 0; i < count; i++)
        end += encode_varint(end, values[i]);
    encoder->items.count = (int)(end - encoder->items.items);
}

/* `previous` is all zeros for a new actor. */
static void encode_actor(struct encoder *encoder,
                         const struct actor_fields *previous,
                         const struct actor_fields *current)
{
    uint32_t mask = previous->values[ACTOR_FIELD_ID]
                        ? 0
                        : (uint32_t)BIT(ACTOR_FIELD_ID + 1) - 1;
#pragma GCC unroll 16
    for (int field = 0; field < ACTOR_FIELD_COUNT; field++)
        mask |= (uint32_t)(current->values[field] != previous->values[field])
                << field;
    uint32_t values[2 + ACTOR_FIELD_COUNT] = {
        previous->values[ACTOR_FIELD_CELL], mask};
    int count = 2;
    for (; mask; mask &= mask - 1)
        values[count++] = current->values[__builtin_ctz(mask)];
    encode_item(encoder, ITEM_ACTOR, values, count);
}

/* An actor whose index has changed is encoded as a removal and an addition. */
static void encode_actors(struct encoder *encoder, const struct world *world)
{
    while (encoder->actors.count > world->actors.count) {
        const struct actor_fields *removed =
            &encoder->actors.items[--encoder->actors.count];
        ENCODE_ITEM(encoder, ITEM_ACTOR, removed->values[ACTOR_FIELD_CELL], 0);
    }
    while (encoder->actors.count < world->actors.count)
        VECTOR_PUSH(encoder->actors) = (struct actor_fields){};

    for (int i = 0; i < world->actors.count; i++) {
        const struct actor_fields current =
            recording_get_actor_fields(world, &world->actors.items[i]);
        struct actor_fields *previous = &encoder->actors.items[i];
        if (memcmp(previous, &current, sizeof current) == 0)
            continue;
        if (previous->values[ACTOR_FIELD_ID] &&
            previous->values[ACTOR_FIELD_ID] !=
                current.values[ACTOR_FIELD_ID]) {
            ENCODE_ITEM(encoder, ITEM_ACTOR, previous->values[ACTOR_FIELD_CELL],
                        0);
            *previous = (struct actor_fields){};
        }
        encode_actor(encoder, previous, &current);
        *previous = current;
    }
}

static void encode_events(struct encoder *encoder, const struct world *world)
{
    for (int i = 0; i < world->events.count; i++) {
        const struct event *event = &world->events.items[i];
        const uint32_t cell_id = recording_get_cell_id(world, event->position);
        if (event->kind == EVENT_TILE_CHANGED)
            ENCODE_ITEM(encoder, ITEM_TILE, cell_id,
                        encode_tile_kind(event->object));
        /* A collision with the map edge has no cell id, and is omitted. */
        else if (cell_id)
            ENCODE_ITEM(encoder, ITEM_EVENT, cell_id, event->kind,
                        encode_species(event->subject),
                        event->kind == EVENT_BLOCKED
                            ? encode_tile_kind(event->object)
                        : event->kind == EVENT_PERK_TAKEN
                            ? event->object
                            : encode_species(event->object),
                        encode_event_players(event));
    }
}

static void encode_bolts(struct encoder *encoder, const struct world *world)
{
    for (int i = 0; i < world->bolts.count; i++) {
        const struct bolt *bolt = &world->bolts.items[i];
        ENCODE_ITEM(encoder, ITEM_BOLT,
                    recording_get_cell_id(world, bolt->position), bolt->heading,
                    encode_species(bolt->species));
    }
}

static void encode_game_fields(struct encoder *encoder,
                               const struct level *level)
{
    const struct game_fields previous = encoder->game_fields;
    game_fields_capture(&encoder->game_fields, level);
    for (int i = 0, selected = 0;
         i < game_fields_get_player_count(&level->world); i++) {
        for (uint32_t code = 0; code < GAME_FIELD_COUNT; code++) {
            if (encoder->game_fields.values[i][code] ==
                previous.values[i][code])
                continue;
            if (selected != i)
                ENCODE_ITEM(encoder, ITEM_PLAYER, (uint32_t)i);
            selected = i;
            ENCODE_ITEM(encoder, ITEM_GAME_FIELD, code,
                        encoder->game_fields.values[i][code]);
        }
    }
}

/* Appends the chunk; the caller has already encoded any tiles and events. */
static void encode_delta_chunk(struct encoder *encoder, enum chunk_kind kind)
{
    encode_actors(encoder, &encoder->level->world);
    encode_bolts(encoder, &encoder->level->world);
    encode_game_fields(encoder, encoder->level);
    append_chunk(encoder, kind, encoder->items.items,
                 (size_t)encoder->items.count);
    encoder->items.count = 0;
}

char *encoder_format_mind_names(const struct mind_registry *registry)
{
    char names[REGISTRY_MAX_MINDS * (TEXT_NAME_MAX_LENGTH + 1)] = "";
    for (int i = 0; i < registry->count; i++)
        text_append(names, sizeof names, "%s%s", i ? " " : "",
                    registry->minds[i].name);
    return alloc_string(names);
}

void encoder_init(struct encoder *encoder, const struct level *level,
                  const struct mind_registry *registry)
{
    *encoder = (struct encoder){.level = level, .registry = registry};
    char *mind_names = encoder_format_mind_names(registry);
    char *header = format_string(RECORDING_MAGIC "%d\n%s\n", RECORDING_VERSION,
                                 mind_names);
    byte_vector_append(&encoder->output, header, strlen(header));
    free(header);
    free(mind_names);
    encode_world_chunk(encoder, CHUNK_WORLD);
}

void encoder_free(struct encoder *encoder)
{
    free(encoder->output.items);
    free(encoder->items.items);
    free(encoder->actors.items);
}

void encoder_invalidate_level(struct encoder *encoder)
{
    encoder->needs_world_chunk = true;
}

void encoder_encode_edit(struct encoder *encoder, struct point tile_position)
{
    const struct world *world = &encoder->level->world;
    /* The first edit needs a world chunk, whose `handmade` line protects the
     * recording from being overwritten. */
    encoder->needs_world_chunk |=
        !encoder->is_edited || encoder->player_count != world->player_count;
    if (encoder->needs_world_chunk)
        return;
    if (point_is_valid(tile_position))
        ENCODE_ITEM(
            encoder, ITEM_TILE, recording_get_cell_id(world, tile_position),
            encode_tile_kind(grid_get_kind(&world->tiles, tile_position)));
    encode_delta_chunk(encoder, CHUNK_EDIT);
}

void encoder_synchronize_level(struct encoder *encoder)
{
    if (encoder->needs_world_chunk)
        encode_world_chunk(encoder, CHUNK_WORLD);
}

void encoder_encode_tick(struct encoder *encoder)
{
    const struct world *world = &encoder->level->world;
    if (world_has_event(world, EVENT_LEVEL)) {
        encode_world_chunk(encoder, CHUNK_LEVEL);
        return;
    }
    assert(encoder->player_count == world->player_count);
    encode_events(encoder, world);
    encode_delta_chunk(encoder, CHUNK_TICK);
    encode_changed_notes(encoder);
    if (encoder->bytes_until_keyframe < 0)
        encode_world_chunk(encoder, CHUNK_KEYFRAME);
}

void encoder_encode_end(struct encoder *encoder)
{
    encoder_synchronize_level(encoder);
    append_chunk(encoder, CHUNK_END, nullptr, 0);
}
