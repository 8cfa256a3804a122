/* View state shared by live play and replay: the displayed level, camera,
 * message log, tick timer and mode stack. Embed struct ui as the first member
 * of a larger struct, so that key handlers can cast to that struct. */
#ifndef UI_UI_H
#define UI_UI_H

#include "term/terminal.h"
#include "ui/mode.h"
#include "ui/render/effects.h"
#include "ui/render/map_view.h"
#include "ui/tick_timer.h"
#include "view/hints.h"
#include "view/message_log.h"

constexpr int UI_MIN_WIDTH = 40;
constexpr int UI_MIN_HEIGHT = 12;
constexpr int UI_MAX_MODES = 8;

/* Bits of ui->pause_reasons. No tick runs while any is set. */
enum pause_reason {
    /* Set by the pause key, a rewind or a failure; cleared by the pause key. */
    PAUSE_EXPLICIT = 1 << 0,
    /* Cleared by any key press in the base mode. */
    PAUSE_AWAITING_KEY = 1 << 1,
    /* The window is smaller than UI_MIN_WIDTH x UI_MIN_HEIGHT. */
    PAUSE_WINDOW_TOO_SMALL = 1 << 2
};

struct ui {
    /* Set these and zero the other fields before calling ui_init(). */
    const struct level *level;
    const struct mind_registry *registry;
    int player_index;     /* the player that this ui displays and controls */
    const char *map_name; /* displayed if the level has no title */
    struct mind_cache *mind_cache; /* for the pilot's route; may be nullptr */
    /* Bindings and drawing added to all modes; may be nullptr. */
    const struct mode *overlay_mode;
    void (*before_suspend)(struct ui *ui); /* may be nullptr */

    /* Public mutable state. */
    bool should_exit;
    bool has_keyboard_actors; /* if true, panels and stalls pause the game */
    uint32_t followed_id;     /* actor that the camera tracks; 0: the player */
    char status_text[40];     /* right-aligned in the status bar */
    const char *player_note;  /* of the displayed player's bot, or nullptr */
    struct point cursor;      /* map position, in modes with has_cursor */
    int scroll_offset;        /* reset to 0 by ui_push_mode() */

    const struct mode *modes[UI_MAX_MODES]; /* the top one gets the keys */
    int mode_count;
    struct tick_timer timer;
    struct message_log log;
    struct camera camera;
    struct effect_list effects;
    int hint_index;           /* first displayed annotation, or -1 */
    int64_t hint_expiry_tick; /* compared with log.tick_count */
    int followed_index;       /* cached array index of followed_id */
    unsigned displayed_flags; /* the followed actor's last nonzero flags */
    struct point focus;       /* the followed actor's last position */
    unsigned pause_reasons;   /* written only by ui_set_paused() */
    bool needs_redraw;
    int64_t next_frame_time;
    int64_t last_key_time; /* of any key or mouse event */
    int64_t wake_time;     /* when ui_process_events() last unblocked */
};

void ui_init(struct ui *ui, const struct mode *base_mode);
void ui_free(struct ui *ui);

/* Sets or clears reasons, a mask of enum pause_reason. */
void ui_set_paused(struct ui *ui, unsigned reasons, bool is_paused);

/* Returns true if any bit of reasons is set in ui->pause_reasons. */
static inline bool ui_is_paused(const struct ui *ui, unsigned reasons)
{
    return ui->pause_reasons & reasons;
}

/* Returns true unless the ui is exiting, is paused for any reason, or its top
 * mode has pauses_game. */
bool ui_is_running(const struct ui *ui);

/* Runs the timer if should_run and ui_is_running() are true, else stops it.
 * Returns true if a tick is due. */
bool ui_is_tick_due(struct ui *ui, bool should_run);

/* Records a tick in the timer and the log, and displays its events. */
void ui_record_tick(struct ui *ui);

/* Displays the world's current events without recording a tick. */
void ui_show_events(struct ui *ui);

/* Call after the level is modified or replaced outside a tick. */
void ui_reset_view(struct ui *ui);

/* Updates focus, followed_index and displayed_flags from the followed actor. */
void ui_update_focus(struct ui *ui);

/* Sets or clears PAUSE_WINDOW_TOO_SMALL from the terminal's size. */
void ui_check_window_size(struct ui *ui);

/* Pushes mode; if it is already on the stack, pops the modes above it. */
void ui_push_mode(struct ui *ui, const struct mode *mode);

/* Pops the top mode. Usable as a key handler; key may be nullptr. */
void ui_pop_mode(struct ui *ui, const struct key_event *key);

static inline const struct player *ui_get_player(const struct ui *ui)
{
    return &ui->level->world.players[ui->player_index];
}

static inline const struct mode *ui_get_mode(const struct ui *ui)
{
    return ui->modes[ui->mode_count - 1];
}

/* Returns the actor tracked by the camera and the status bar, or nullptr. */
const struct actor *ui_get_followed_actor(const struct ui *ui);

/* Returns the level's title, or map_name if it has none. */
const char *ui_get_title(const struct ui *ui);

static inline const char *ui_get_mind_name(const struct ui *ui, int mind_index)
{
    return minds_get_name(ui->registry, &ui->level->world.rules, mind_index);
}

#endif
