/* Decodes terminal input bytes into key events, without curses or a clock.
 * Unrecognized escape sequences are consumed and discarded. */
#ifndef TERM_KEY_DECODER_H
#define TERM_KEY_DECODER_H

#include "grid/point.h"

#define CONTROL_CODE(letter) ((letter) & 0x1f)

/* A key code is an ASCII character or one of these values. */
enum key_code {
    KEY_CODE_NONE,
    KEY_CODE_TAB = '\t',
    KEY_CODE_ENTER = '\r',
    KEY_CODE_ESCAPE = 0x1b,
    KEY_CODE_ERASE = 0x7f,
    KEY_CODE_ARROW, /* + heading: arrow keys and keypad diagonals */
    /* Left mouse button, at key_event.position. */
    KEY_CODE_CLICK = KEY_CODE_ARROW + HEADING_COUNT,
    KEY_CODE_DRAG,
    KEY_CODE_RELEASE,      /* the key identified by `id` was released */
    KEY_CODE_FOCUS_OUT,    /* key releases are not reported after this */
    KEY_CODE_STATUS_REPLY, /* reply to a device status request */
    KEY_CODE_KITTY_REPLY,  /* kitty keyboard protocol flags report */
    KEY_CODE_COUNT
};

enum key_action {
    KEY_ACTION_TAP, /* a press whose release will not be reported */
    KEY_ACTION_PRESS,
    KEY_ACTION_REPEAT,
    KEY_ACTION_RELEASE
};

struct key_event {
    int code, action;
    int id; /* pairs a release with its press; independent of modifiers */
    bool has_shift;        /* arrow and keypad keys only */
    struct point position; /* 0-based screen position of a mouse event */
};

constexpr int DECODER_TEXT_SIZE = 48;

/* The zero value is the initial state. */
struct key_decoder {
    int state, length;
    char text[DECODER_TEXT_SIZE]; /* bytes of the incomplete sequence */
    bool is_pasting;
    bool reports_releases; /* kitty event types are enabled */
};

/* Returns the key event that byte completes, or one with KEY_CODE_NONE. */
struct key_event key_decoder_feed_byte(struct key_decoder *decoder,
                                       unsigned char byte);

/* Returns the idle time after which to call key_decoder_handle_timeout(), or 0
 * if no timeout is pending. */
int key_decoder_get_timeout_ms(const struct key_decoder *decoder);

/* Discards an incomplete sequence. Returns Esc if that was its only byte. */
struct key_event key_decoder_handle_timeout(struct key_decoder *decoder);

/* Returns the heading of a direction key, or HEADING_NONE. */
int key_get_heading(const struct key_event *key);

/* Returns -1 for a direction key that points up, 1 for one that points down,
 * and 0 for any other key. */
static inline int key_get_dy(const struct key_event *key)
{
    return point_step(point_make(0, 0), key_get_heading(key)).y;
}

/* Returns true if the direction key was pressed with Shift. */
bool key_is_shifted(const struct key_event *key);

static inline bool key_is_uppercase(const struct key_event *key)
{
    return key->code >= 'A' && key->code <= 'Z';
}

static inline bool key_is_initial_press(const struct key_event *key)
{
    return key->action == KEY_ACTION_TAP || key->action == KEY_ACTION_PRESS;
}

#endif
