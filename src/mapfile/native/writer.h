/* The serializer for world files. The caller checks the stream for errors. */
#ifndef MAPFILE_NATIVE_WRITER_H
#define MAPFILE_NATIVE_WRITER_H

#include <stdio.h>

#include "base/error.h"
#include "level/level.h"

/* Writes the complete state of level and returns its size in bytes, for
 * write_check_size(). Only the last line is "end". */
size_t write_level(FILE *file, const struct level *level,
                   const struct mind_registry *registry);

/* Returns the output of write_level(), which the caller frees, and sets
 * `*size`. */
char *write_level_to_memory(const struct level *level,
                            const struct mind_registry *registry, size_t *size);

/* Like write_level(), with a checksum that makes load_level() reject a modified
 * file. Used for saves. */
size_t write_level_with_checksum(FILE *file, const struct level *level,
                                 const struct mind_registry *registry);

/* Fails if source_open() would refuse a file of `size` bytes. */
[[nodiscard]] bool write_check_size(size_t size, const char *path,
                                    struct error *error);

/* Returns a checksum of the output of write_level_with_checksum(). */
uint64_t write_compute_checksum(const struct level *level,
                                const struct mind_registry *registry);

/* Writes only the grid, including actors and ignoring fog. Only the first
 * player is PLAYER_GLYPH, since a bare map has one start. */
void write_grid(FILE *file, const struct world *world);

#endif
