#include "recording/byte_vector.h"

#include "recording/format.h"

#include <string.h>

void byte_vector_append(byte_vector *vector, const void *bytes, size_t size)
{
    if (!size)
        return;
    VECTOR_RESERVE(*vector, vector->count + (int)size);
    memcpy(vector->items + vector->count, bytes, size);
    vector->count += (int)size;
}

void byte_vector_append_chunk(byte_vector *vector, int kind, const void *body,
                              size_t size)
{
    uint8_t header[1 + VARINT_MAX_SIZE] = {(uint8_t)kind};
    byte_vector_append(vector, header,
                       1 + (size_t)encode_varint(header + 1, (uint32_t)size));
    byte_vector_append(vector, body, size);
}
