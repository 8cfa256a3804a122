#include "recording/replay.h"

#include "base/stream.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

constexpr int MAGIC_SIZE = sizeof RECORDING_MAGIC - 1;
constexpr int LINE_MAX_SIZE = 4096;

/* A chunk that holds a world file, from which playback can start. */
struct keyframe {
    int time; /* after the chunk is applied */
    const uint8_t *start;
};

/* Builds the keyframe index and finds the end of the last complete chunk. */
static void index_chunks(struct replay *replay, struct byte_reader bytes)
{
    replay->chunks = bytes;
    for (;;) {
        const uint8_t *start = bytes.next;
        const int kind = byte_reader_read_chunk(&bytes).kind;
        if (!(replay->keyframes.count
                  ? is_delta_chunk(kind) || is_world_chunk(kind) ||
                        kind == CHUNK_NOTE
                  : kind == CHUNK_WORLD) ||
            replay->tick_count == WORLD_MAX_TICK) {
            replay->chunks.end = start;
            replay->is_truncated = kind != CHUNK_END;
            return;
        }
        replay->tick_count += is_tick_chunk(kind);
        if (is_world_chunk(kind))
            VECTOR_PUSH(replay->keyframes) =
                (struct keyframe){replay->tick_count, start};
    }
}

/* Returns the next line without its newline, or nullptr if it is unterminated
 * or too long. The caller frees it. */
static char *read_line(struct byte_reader *bytes)
{
    const uint8_t *end =
        memchr(bytes->next, '\n', (size_t)(bytes->end - bytes->next));
    if (!end || end - bytes->next > LINE_MAX_SIZE)
        return nullptr;
    char *line = alloc_check(
        strndup((const char *)bytes->next, (size_t)(end - bytes->next)));
    bytes->next = end + 1;
    return line;
}

static bool has_magic(const void *bytes, size_t size)
{
    return size >= MAGIC_SIZE &&
           memcmp(bytes, RECORDING_MAGIC, MAGIC_SIZE) == 0;
}

bool replay_open_memory(struct replay *replay, const char *name,
                        const void *buffer, size_t size, struct error *error)
{
    *replay = (struct replay){.name = name};
    registry_init(&replay->registry);
    const uint8_t *data = buffer;
    if (!has_magic(data, size))
        return error_set(error,
                         "%s: not a recording: expected the prefix \"%s\"",
                         replay->name, RECORDING_MAGIC);
    struct byte_reader bytes = {.next = data + MAGIC_SIZE, .end = data + size};
    char *line = read_line(&bytes);
    const long version = line ? strtol(line, nullptr, 10) : 0;
    free(line);
    if (version > RECORDING_VERSION)
        return error_set(
            error, "%s: unsupported recording version %ld; the maximum is %d",
            replay->name, version, RECORDING_VERSION);
    replay->mind_names = read_line(&bytes);
    if (version > 0 && replay->mind_names &&
        decoder_map_mind_names(&replay->decoder, &replay->registry,
                               replay->mind_names))
        index_chunks(replay, bytes);
    if (!replay->keyframes.count)
        return error_set(
            error,
            "%s: recording header or initial world is truncated or corrupt",
            replay->name);
    return replay_seek(replay, 0, error);
}

/* Stops after MAGIC_SIZE bytes unless they match, since `file` may be endless.
 */
static bool read_recording(FILE *file, char **bytes, size_t *size)
{
    return stream_read_bytes(file, MAGIC_SIZE, bytes, size) &&
           (!has_magic(*bytes, *size) ||
            stream_read_bytes(file, SIZE_MAX, bytes, size));
}

bool replay_open_file(struct replay *replay, const char *path,
                      struct error *error)
{
    const bool is_stdin = strcmp(path, "-") == 0;
    const char *name = is_stdin ? "standard input" : path;
    FILE *file = is_stdin ? stdin : fopen(path, "r");
    char *bytes = nullptr;
    size_t size = 0;
    *replay = (struct replay){};
    const bool ok = file && read_recording(file, &bytes, &size)
                        ? replay_open_memory(replay, name, bytes, size, error)
                        : error_set(error, "%s: %s", name, strerror(errno));
    replay->owned_bytes = bytes;
    if (file && !is_stdin)
        fclose(file);
    return ok;
}

void replay_free(struct replay *replay)
{
    level_free(&replay->level);
    decoder_free(&replay->decoder);
    free(replay->mind_names);
    free(replay->keyframes.items);
    free(replay->owned_bytes);
}

/* Applies chunks up to, but excluding, the tick chunk after `time`. */
static bool apply_chunks_until(struct replay *replay, int time)
{
    for (struct byte_reader remaining = replay->remaining_chunks;;
         replay->remaining_chunks = remaining) {
        const struct chunk chunk = byte_reader_read_chunk(&remaining);
        if (!chunk.kind || (is_tick_chunk(chunk.kind) && replay->time == time))
            return true;
        if (chunk.kind != CHUNK_KEYFRAME &&
            !decoder_apply_chunk(&replay->decoder, &replay->level, chunk))
            return false;
        replay->time += is_tick_chunk(chunk.kind);
    }
}

/* Loads the last keyframe at or before `time`, unless decoding forward from the
 * current time is cheaper. */
static bool seek_keyframe(struct replay *replay, int time)
{
    const struct keyframe *keyframe = replay->keyframes.items;
    for (int span = replay->keyframes.count; span > 1; span -= span / 2)
        if (keyframe[span / 2].time <= time)
            keyframe += span / 2;
    if (replay->remaining_chunks.next && replay->time <= time &&
        keyframe->time <= replay->time + 1)
        return true;
    replay->time = keyframe->time;
    replay->remaining_chunks = replay->chunks;
    replay->remaining_chunks.next = keyframe->start;
    return decoder_apply_chunk(
        &replay->decoder, &replay->level,
        byte_reader_read_chunk(&replay->remaining_chunks));
}

bool replay_seek(struct replay *replay, int time, struct error *error)
{
    time = MAX(0, MIN(time, replay->tick_count));
    if (seek_keyframe(replay, time) && apply_chunks_until(replay, time))
        return true;
    replay->remaining_chunks.next = nullptr;
    return error_set(error, "%s: corrupt chunk at tick %d", replay->name,
                     replay->time);
}
