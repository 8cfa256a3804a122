#include "base/stream.h"

#include "base/alloc.h"

constexpr size_t MIN_READ_SIZE = 1 << 16;

/* The size from stat() is not used: it is wrong for pipes and devices. */
bool stream_read_bytes(FILE *stream, size_t max_size, char **buffer,
                       size_t *size)
{
    while (*size < max_size && !feof(stream) && !ferror(stream)) {
        size_t read_size = *size > MIN_READ_SIZE ? *size : MIN_READ_SIZE;
        if (read_size > max_size - *size)
            read_size = max_size - *size;
        *buffer = alloc_resize(*buffer, *size + read_size, 1);
        *size += fread(*buffer + *size, 1, read_size, stream);
    }
    return !ferror(stream);
}
