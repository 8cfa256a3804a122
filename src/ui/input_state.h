/* Keyboard input state: held keys (if the terminal reports releases), the
 * buffered tap, and auto-run. */
#ifndef UI_INPUT_STATE_H
#define UI_INPUT_STATE_H

#include "term/key_decoder.h"
#include "ui/auto_run.h"

constexpr int MAX_HELD_KEYS = 8;

/* The zero value has no input. */
struct input_state {
    struct {
        int key_id;
        unsigned flags;
    } held_keys[MAX_HELD_KEYS];
    int held_count;

    unsigned tap_flags; /* buffered until a tick consumes it */
    int64_t tap_time;
    bool tap_can_expire; /* a tick has run without consuming the tap */

    unsigned run_flags; /* auto-run direction, or 0 */
    struct run_stop_state run_stop_state;
};

/* Readiness of the actors whose mind is the keyboard. */
struct keyboard_readiness {
    bool has_actors;
    bool is_any_ready;
    /* The player is ready; if the keyboard does not control it,
     * is_any_ready. */
    bool is_turn_complete;
};

struct keyboard_readiness input_get_readiness(const struct world *world,
                                              const struct player *player,
                                              int keyboard_mind);

/* Records a tap, press or release of key, which is bound to flags. */
void input_handle_key(struct input_state *input, const struct key_event *key,
                      unsigned flags, int64_t now);

/* Repeats movement along heading after the tap, until it is blocked, a side
 * opens, or run_stop_state otherwise increases. */
void input_start_auto_run(struct input_state *input, const struct world *world,
                          const struct player *player, int heading);

/* Returns the input flags for the next tick. */
unsigned input_get_flags(struct input_state *input, const struct world *world,
                         const struct player *player, int64_t now);

/* Call after each tick. was_consumed is true if an actor read the flags. */
void input_finish_tick(struct input_state *input, bool was_consumed);

#endif
