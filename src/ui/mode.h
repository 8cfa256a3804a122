/* A mode is a table of key bindings plus drawing callbacks. The key hint line,
 * the help page and the manual's test all read these tables. */
#ifndef UI_MODE_H
#define UI_MODE_H

#include "base/alloc.h"
#include "term/canvas.h"
#include "term/key_decoder.h"

struct ui;

/* Wildcard codes for bindings: any direction key, any direction key with Shift,
 * and any key. Do not bind '[' or 'O', which continue an escape sequence when
 * they follow Esc. */
enum {
    KEY_CODE_DIRECTION = KEY_CODE_COUNT,
    KEY_CODE_SHIFT_DIRECTION,
    KEY_CODE_ANY
};

constexpr int KEY_HINT_SIZE = 40;
constexpr int MODE_MAX_BINDINGS = 64;

struct key_binding {
    int codes[4];
    /* Key name in help and the manual; nullptr hides the binding. */
    const char *label;
    const char *description; /* for the help page; about 28 columns */
    /* nullptr ignores the key, which hides a binding of the parent mode. */
    void (*handler)(struct ui *ui, const struct key_event *key);
    bool (*is_enabled)(const struct ui *ui); /* nullptr: always enabled */

    /* Text for the key hint line. format_hint, if set, may overwrite it. */
    const char *hint;
    void (*format_hint)(const struct ui *ui, char text[KEY_HINT_SIZE]);
};

struct mode {
    const struct key_binding *bindings;
    int binding_count;
    const struct mode *parent; /* inherited bindings, unless overridden */
    bool includes_overlay;     /* ui->overlay_mode's bindings precede these */
    bool pauses_game;
    bool is_text_input; /* keys keep their case */
    bool has_cursor;    /* ui->cursor is drawn and tracked by the camera */
    bool cursor_tracks_actor; /* ui->cursor moves with the actor under it */
    /* Enables KEY_CODE_CLICK and KEY_CODE_DRAG. GNU screen then withholds a
     * lone Esc, so the mode needs a second key that closes it. */
    bool uses_mouse;

    /* Optional callbacks. draw_caption draws above the messages and is called
     * more than once per frame, for measurement. draw runs last and may cover
     * everything but the key hint line; ui->camera gives the map's size. */
    void (*draw_caption)(const struct ui *ui, struct text_cursor *cursor);
    void (*draw)(struct ui *ui, struct canvas *canvas);

    /* For ui->overlay_mode: returns how many of the map's available_rows to
     * reserve for a panel below it. */
    int (*get_panel_height)(const struct ui *ui, int available_rows);
};

#define MODE_BINDINGS(table)                                                   \
    .bindings = (table), .binding_count = COUNT_OF(table)

/* Fills bindings with the enabled bindings of mode and then of its ancestors,
 * omitting any whose first code is already bound. Returns the binding count. */
int mode_list_bindings(const struct ui *ui, const struct mode *mode,
                       const struct key_binding *bindings[MODE_MAX_BINDINGS]);

/* Returns key in lowercase unless mode binds its uppercase form or it is a
 * direction key, so that commands work under Caps Lock. */
struct key_event mode_normalize_case(const struct ui *ui,
                                     const struct mode *mode,
                                     struct key_event key);

/* Returns the binding that handles key in mode, or nullptr. */
const struct key_binding *mode_find_binding(const struct ui *ui,
                                            const struct mode *mode,
                                            const struct key_event *key);

#endif
