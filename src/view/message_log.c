#include "view/message_log.h"

#include "base/text.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

constexpr int DISPLAY_TICKS = 6 * TICKS_PER_SECOND;

constexpr int THROTTLE_TICKS = 60 * TICKS_PER_SECOND;

void log_free(struct message_log *log)
{
    while (log->count)
        free(log->messages[--log->count].text);
}

static void remove_message(struct message_log *log, int index)
{
    free(log->messages[index].text);
    memmove(&log->messages[index], &log->messages[index + 1],
            (size_t)(--log->count - index) * sizeof *log->messages);
}

/* Returns the index of a message equal to text that is the last one or is
 * younger than max_age_ticks, or -1. */
static int find_duplicate(const struct message_log *log, const char *text,
                          int64_t max_age_ticks)
{
    for (int i = log->count - 1; i >= 0; i--)
        if ((i == log->count - 1 ||
             log->tick_count - log->messages[i].timestamp < max_age_ticks) &&
            strcmp(log->messages[i].text, text) == 0)
            return i;
    return -1;
}

static void append_message(struct message_log *log, struct text_style style,
                           const char *text, int64_t timestamp)
{
    const int duplicate_index = find_duplicate(log, text, DISPLAY_TICKS);
    if (duplicate_index >= 0 || log->count == LOG_CAPACITY)
        remove_message(log, duplicate_index >= 0 ? duplicate_index : 0);
    log->messages[log->count++] =
        (struct log_message){alloc_string(text), style, timestamp};
}

void log_add(struct message_log *log, struct text_style style,
             const char *format, ...)
{
    char text[sizeof(struct error)];
    FORMAT_INTO(text, format);
    char *remainder = nullptr;
    for (const char *line = strtok_r(text, "\n", &remainder); line;
         line = strtok_r(nullptr, "\n", &remainder))
        append_message(log, style, line, log->tick_count);
}

void log_add_throttled(struct message_log *log, const char *format, ...)
{
    char text[sizeof(struct error)];
    FORMAT_INTO(text, format);
    if (find_duplicate(log, text, THROTTLE_TICKS) < 0)
        append_message(log, STYLE_PLAIN, text, log->tick_count);
}

void log_add_hidden(struct message_log *log, struct text_style style,
                    const char *text)
{
    append_message(log, style, text, log->tick_count - DISPLAY_TICKS);
}

void log_hide_messages(struct message_log *log)
{
    for (int i = 0; i < log->count; i++)
        if (log_is_visible(log, &log->messages[i]))
            log->messages[i].timestamp = log->tick_count - DISPLAY_TICKS;
    log->pin_end_timestamp = 0;
}

void log_pin_messages(struct message_log *log, int ticks)
{
    if (log->tick_count >= log->pin_end_timestamp)
        log->pin_timestamp = log->tick_count;
    if (log->tick_count + ticks > log->pin_end_timestamp)
        log->pin_end_timestamp = log->tick_count + ticks;
}

bool log_is_visible(const struct message_log *log,
                    const struct log_message *message)
{
    return log->tick_count - message->timestamp < DISPLAY_TICKS;
}
