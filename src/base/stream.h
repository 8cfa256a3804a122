/* Bounded reading of a stream into memory. */
#ifndef BASE_STREAM_H
#define BASE_STREAM_H

#include <stdio.h>

/* Appends to the `*size` bytes at `*buffer` until end of file, or until `*size`
 * reaches `max_size`. `*buffer` is reallocated, and the caller frees it.
 * Returns false, with errno set, on a read error. */
[[nodiscard]] bool stream_read_bytes(FILE *stream, size_t max_size,
                                     char **buffer, size_t *size);

#endif
