#include "recording/recorder.h"

#include "recording/encoder.h"

#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

struct recorder {
    struct encoder encoder;
    FILE *file;
    char *path;
    int write_errno; /* of the first failed write, or 0 */
};

static void store_write_errno(struct recorder *recorder, bool has_failed)
{
    if (has_failed && !recorder->write_errno)
        recorder->write_errno = errno ? errno : EIO;
}

/* Moves the encoder's output to the file. Discards it after a failed write. */
static void write_output(struct recorder *recorder, bool should_flush)
{
    struct encoder *encoder = &recorder->encoder;
    const size_t size = (size_t)encoder->output.count;
    encoder->output.count = 0;

    if (size && !recorder->write_errno)
        store_write_errno(
            recorder,
            fwrite(encoder->output.items, 1, size, recorder->file) < size ||
                (should_flush && fflush(recorder->file) != 0));
}

static bool set_write_error(const char *path, int error_number,
                            struct error *error)
{
    return error_set(error, "cannot write the recording %s: %s", path,
                     strerror(error_number));
}

bool recorder_start(struct recorder **handle, const char *path,
                    const struct level *level,
                    const struct mind_registry *registry, struct error *error)
{
    assert(!*handle);
    FILE *file = fopen(path, "we");
    if (!file)
        return set_write_error(path, errno, error);

    struct recorder *recorder = alloc_zeroed(1, sizeof *recorder);
    recorder->file = file;
    recorder->path = alloc_string(path);
    encoder_init(&recorder->encoder, level, registry);
    *handle = recorder;
    return recorder_begin_tick(handle, error);
}

bool recorder_finish(struct recorder **handle, struct error *error)
{
    struct recorder *recorder = *handle;
    if (!recorder)
        return true;
    encoder_encode_end(&recorder->encoder);
    write_output(recorder, false);
    store_write_errno(recorder, fclose(recorder->file) != 0);
    const bool ok =
        !recorder->write_errno ||
        set_write_error(recorder->path, recorder->write_errno, error);
    encoder_free(&recorder->encoder);
    free(recorder->path);
    free(recorder);
    *handle = nullptr;
    return ok;
}

void recorder_notify_changed(struct recorder *recorder)
{
    if (recorder)
        encoder_invalidate_level(&recorder->encoder);
}

void recorder_record_edit(struct recorder *recorder, struct point tile_position)
{
    if (!recorder)
        return;
    encoder_encode_edit(&recorder->encoder, tile_position);
    write_output(recorder, false);
}

bool recorder_begin_tick(struct recorder **handle, struct error *error)
{
    struct recorder *recorder = *handle;
    if (!recorder)
        return true;
    encoder_synchronize_level(&recorder->encoder);
    write_output(recorder, true);
    return !recorder->write_errno || recorder_finish(handle, error);
}

void recorder_end_tick(struct recorder *recorder)
{
    if (!recorder)
        return;
    encoder_encode_tick(&recorder->encoder);
    /* Flush once per second to bound the data lost in a crash. */
    write_output(recorder,
                 recorder->encoder.level->world.tick % TICKS_PER_SECOND == 0);
}
