/* Writes the changes to every actor as CSV: see "TRACES" in bodyhop-bots(7).
 * Memory use depends only on the actor count. */
#ifndef RECORDING_TRACE_H
#define RECORDING_TRACE_H

#include "base/error.h"
#include "level/level.h"

#define TRACE_HEADER "tick,depth,id,species,mind,player,x,y,health,flags\n"

struct trace;

/* Opens `path`, or standard output for "-". `path`, `level` and `registry` must
 * outlive the trace. Returns nullptr on error. */
[[nodiscard]] struct trace *trace_start(const char *path,
                                        const struct level *level,
                                        const struct mind_registry *registry,
                                        struct error *error);

/* Writes a row for each actor that has changed since the last call. Call before
 * each tick, after any edits. On a write error, calls trace_finish() and
 * returns false. No effect if `*handle` is nullptr. */
[[nodiscard]] bool trace_write_changes(struct trace **handle,
                                       struct error *error);

/* Writes the last changes, closes the file and sets `*handle` to nullptr. No
 * effect if it is nullptr already. */
[[nodiscard]] bool trace_finish(struct trace **handle, struct error *error);

#endif
