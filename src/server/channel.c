#include "server/channel.h"

#include "base/text.h"
#include "recording/format.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

void channel_open(struct channel *channel, int descriptor)
{
    *channel = (struct channel){.descriptor = descriptor};
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    VECTOR_RESERVE(channel->input, 1);
    VECTOR_RESERVE(channel->output, 1);
}

void channel_close(struct channel *channel)
{
    if (channel->descriptor >= 0)
        close(channel->descriptor);
    free(channel->input.items);
    free(channel->output.items);
    *channel = (struct channel){.descriptor = -1, .has_ended = true};
}

static bool is_retry_needed(void)
{
    return errno == EAGAIN || errno == EINTR;
}

void channel_receive(struct channel *channel, int max_size)
{
    if (channel->input_offset) {
        channel->input.count -= channel->input_offset;
        memmove(channel->input.items,
                channel->input.items + channel->input_offset,
                (size_t)channel->input.count);
        channel->input_offset = 0;
    }
    VECTOR_RESERVE(channel->input, channel->input.count + max_size);
    const ssize_t size =
        read(channel->descriptor, channel->input.items + channel->input.count,
             (size_t)max_size);
    if (size > 0)
        channel->input.count += (int)size;
    else if (size == 0 || !is_retry_needed())
        channel->has_ended = true;
}

bool channel_read_message(struct channel *channel, uint32_t max_size,
                          struct chunk *message)
{
    struct byte_reader reader = {
        .next = channel->input.items + channel->input_offset,
        .end = channel->input.items + channel->input.count};
    *message = (struct chunk){};
    if (reader.next == reader.end)
        return true;
    struct byte_reader header = {.next = reader.next + 1, .end = reader.end};
    const uint32_t size = byte_reader_read_varint(&header, UINT32_MAX);
    if (!*reader.next || size > max_size)
        return false;
    if (header.has_error)
        return reader.end - reader.next <= VARINT_MAX_SIZE;
    *message = byte_reader_read_chunk(&reader);
    channel->input_offset = (int)(reader.next - channel->input.items);
    return true;
}

void channel_queue_message(struct channel *channel, int kind, const void *body,
                           size_t size)
{
    byte_vector_append_chunk(&channel->output, kind, body, size);
}

void channel_queue_text(struct channel *channel, int kind, const char *text)
{
    channel_queue_message(channel, kind, text, strlen(text));
}

/* Returns the offset of the last message boundary in the output that is not
 * after `offset`. */
static int find_boundary(const struct channel *channel, int offset)
{
    struct byte_reader reader = {.next = channel->output.items,
                                 .end = channel->output.items + offset};
    while (byte_reader_read_chunk(&reader).kind)
        continue;
    return (int)(reader.next - channel->output.items);
}

/* Afterward the output starts with the message that is being sent. */
void channel_flush(struct channel *channel)
{
    if (!channel_get_unsent_size(channel))
        return;
    const ssize_t size = send(
        channel->descriptor, channel->output.items + channel->output_offset,
        (size_t)channel_get_unsent_size(channel), MSG_NOSIGNAL);
    if (size < 0 && is_retry_needed())
        return;
    channel->output_offset =
        size < 0 ? channel->output.count : channel->output_offset + (int)size;
    const int sent_size = find_boundary(channel, channel->output_offset);
    if (!sent_size)
        return;
    channel->output.count -= sent_size;
    channel->output_offset -= sent_size;
    memmove(channel->output.items, channel->output.items + sent_size,
            (size_t)channel->output.count);
}

void channel_drop_backlog(struct channel *channel)
{
    struct byte_reader reader = {.next = channel->output.items,
                                 .end = channel->output.items +
                                        channel->output.count};
    if (channel->output_offset)
        byte_reader_read_chunk(&reader);
    channel->output.count = (int)(reader.next - channel->output.items);
}

bool message_read_struct(struct chunk message, void *object, size_t size)
{
    if (message_get_size(message) != size)
        return false;
    memcpy(object, message.body.next, size);
    return true;
}

char *message_read_text(struct chunk message, char *text, size_t size)
{
    return text_sanitize_bytes(text, size, message.body.next,
                               message_get_size(message));
}
