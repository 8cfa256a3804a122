/* Writes the output of an encoder to a file. */
#ifndef RECORDING_RECORDER_H
#define RECORDING_RECORDER_H

#include "base/error.h"
#include "level/level.h"
#include "minds/registry.h"

struct recorder;

/* Starts recording `level` to `path`, and sets `*handle`, which is nullptr
 * after a failure. `level` and `registry` must outlive the recorder. */
[[nodiscard]] bool recorder_start(struct recorder **handle, const char *path,
                                  const struct level *level,
                                  const struct mind_registry *registry,
                                  struct error *error);

/* The remaining functions have no effect on a null recorder. */

/* Closes the file and clears `*handle`. Returns false if any write failed. */
[[nodiscard]] bool recorder_finish(struct recorder **handle,
                                   struct error *error);

/* See encoder_invalidate_level() and encoder_encode_edit(). */
void recorder_notify_changed(struct recorder *recorder);
void recorder_record_edit(struct recorder *recorder,
                          struct point tile_position);

/* If a write has failed, calls recorder_finish() and returns false. */
[[nodiscard]] bool recorder_begin_tick(struct recorder **handle,
                                       struct error *error);

void recorder_end_tick(struct recorder *recorder);

#endif
