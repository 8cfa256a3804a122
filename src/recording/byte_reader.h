/* Bounds-checked reading of the varints and chunks of a recording. */
#ifndef RECORDING_BYTE_READER_H
#define RECORDING_BYTE_READER_H

#include <stdint.h>

/* The unread part of a buffer. A read past `end`, or an out-of-range value,
 * sets `has_error`. */
struct byte_reader {
    const uint8_t *next, *end;
    bool has_error;
};

/* Reads a varint below `limit`. On error, sets `has_error` and returns 0. */
uint32_t byte_reader_read_varint(struct byte_reader *reader, uint64_t limit);

struct chunk {
    int kind; /* an enum chunk_kind, or 0 if no complete chunk remains */
    struct byte_reader body;
};

/* Does not advance `reader` if the next chunk is incomplete. */
struct chunk byte_reader_read_chunk(struct byte_reader *reader);

#endif
