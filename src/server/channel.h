/* Buffered, framed messages on a stream socket. No function blocks. */
#ifndef SERVER_CHANNEL_H
#define SERVER_CHANNEL_H

#include "recording/byte_reader.h"
#include "recording/byte_vector.h"

struct channel {
    int descriptor;
    bool has_ended; /* end of file or a read error; messages may remain */
    byte_vector input;
    byte_vector output; /* complete messages only */
    int input_offset;   /* of the next message */
    int output_offset;  /* of the first unsent byte */
};

/* Takes ownership of `descriptor`, and makes it non-blocking. */
void channel_open(struct channel *channel, int descriptor);
void channel_close(struct channel *channel);

/* Reads up to `max_size` bytes, which invalidates earlier messages. */
void channel_receive(struct channel *channel, int max_size);

/* Removes the next message from the input; its kind is 0 if none is complete.
 * Returns false if the framing is invalid or the size exceeds `max_size`. */
[[nodiscard]] bool channel_read_message(struct channel *channel,
                                        uint32_t max_size,
                                        struct chunk *message);

void channel_queue_message(struct channel *channel, int kind, const void *body,
                           size_t size);
void channel_queue_text(struct channel *channel, int kind, const char *text);

/* Writes as much as the socket accepts. After a write error the output is
 * discarded; the peer's closing is then reported through `has_ended`. */
void channel_flush(struct channel *channel);

/* Discards the queued messages of which no byte has been sent. */
void channel_drop_backlog(struct channel *channel);

static inline int channel_get_unsent_size(const struct channel *channel)
{
    return channel->output.count - channel->output_offset;
}

static inline size_t message_get_size(struct chunk message)
{
    return (size_t)(message.body.end - message.body.next);
}

/* Copies the body to `object`. Returns false unless it has `size` bytes. */
[[nodiscard]] bool message_read_struct(struct chunk message, void *object,
                                       size_t size);

/* Copies the body to `text`, as text_sanitize() does, and returns `text`. */
char *message_read_text(struct chunk message, char *text, size_t size);

#endif
