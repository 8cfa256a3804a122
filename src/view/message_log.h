/* The message log. Consecutive duplicates are merged. */
#ifndef VIEW_MESSAGE_LOG_H
#define VIEW_MESSAGE_LOG_H

#include "base/text_style.h"

constexpr int LOG_CAPACITY = 100;

struct log_message {
    char *text;
    struct text_style style;
    int64_t timestamp; /* message_log.tick_count when added */
};

/* The zero value is an empty log. */
struct message_log {
    struct log_message messages[LOG_CAPACITY]; /* oldest first */
    int count;
    int64_t tick_count; /* ticks displayed; the time base for expiry */
    /* Until this tick_count, messages from `pin_timestamp` on stay on screen.
     */
    int64_t pin_timestamp, pin_end_timestamp;
    /* These fields suppress repeated explanations. */
    uint64_t explained_topics;   /* mask of enum topic in mechanic_messages.c */
    const char *described_offer; /* name of the offer in range, or nullptr */
    uint64_t described_landmarks; /* mask; see landmark_messages.c */
    int defeat_count;             /* of the world, at the last tick */
    int near_exit_theme; /* of the exit that the body was last near, or 0 */
    uint64_t described_species; /* mask of the species entered */
};

void log_free(struct message_log *log);

/* Appends one message per line. A visible duplicate is moved to the end. */
[[gnu::format(printf, 3, 4)]]
void log_add(struct message_log *log, struct text_style style,
             const char *format, ...);

/* Appends a message, unless it is the last one or was added within
 * THROTTLE_TICKS (60 s). */
[[gnu::format(printf, 2, 3)]]
void log_add_throttled(struct message_log *log, const char *format, ...);

/* Appends text to the history without displaying it. */
void log_add_hidden(struct message_log *log, struct text_style style,
                    const char *text);

/* Removes all messages from the screen; they stay in the history. */
void log_hide_messages(struct message_log *log);

/* Keeps the messages of the current tick on screen for `ticks`, even if newer
 * ones follow. An earlier pin that still holds is extended. */
void log_pin_messages(struct message_log *log, int ticks);

bool log_is_visible(const struct message_log *log,
                    const struct log_message *message);

#endif
