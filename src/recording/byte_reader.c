#include "recording/byte_reader.h"

#include "recording/format.h"

uint32_t byte_reader_read_varint(struct byte_reader *reader, uint64_t limit)
{
    uint64_t value = 0;
    for (int i = 0; i < VARINT_MAX_SIZE && reader->next < reader->end; i++) {
        const uint8_t byte = *reader->next++;
        value |= (uint64_t)(byte & 0x7f) << 7 * i;
        if (value >= limit)
            break;
        if (byte <= 0x7f)
            return (uint32_t)value;
    }
    reader->has_error = true;
    return 0;
}

struct chunk byte_reader_read_chunk(struct byte_reader *reader)
{
    struct byte_reader remaining = *reader;
    if (remaining.next == remaining.end)
        return (struct chunk){};
    const int kind = *remaining.next++;
    const uint32_t size = byte_reader_read_varint(&remaining, UINT32_MAX);
    if (remaining.has_error || size > (size_t)(remaining.end - remaining.next))
        return (struct chunk){};
    reader->next = remaining.next + size;
    return (struct chunk){kind, {.next = remaining.next, .end = reader->next}};
}
