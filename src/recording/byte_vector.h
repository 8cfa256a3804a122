/* Writing of recording chunks to a growable buffer. */
#ifndef RECORDING_BYTE_VECTOR_H
#define RECORDING_BYTE_VECTOR_H

#include "base/alloc.h"

#include <stdint.h>

typedef VECTOR(uint8_t) byte_vector;

void byte_vector_append(byte_vector *vector, const void *bytes, size_t size);

/* Appends `kind`, `size` as a varint, and `body`. */
void byte_vector_append_chunk(byte_vector *vector, int kind, const void *body,
                              size_t size);

#endif
