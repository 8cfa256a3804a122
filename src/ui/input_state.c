#include "ui/input_state.h"

#include "base/clock.h"
#include "game/game.h"

constexpr int64_t TAP_TIMEOUT_US = SECOND_US / 5;

struct keyboard_readiness input_get_readiness(const struct world *world,
                                              const struct player *player,
                                              int keyboard_mind)
{
    struct keyboard_readiness readiness = {};
    for (int i = 0; i < world->actors.count && !readiness.is_any_ready; i++)
        if (world->actors.items[i].mind == keyboard_mind &&
            actor_get_keyboard_index(&world->actors.items[i]) ==
                player - world->players) {
            readiness.has_actors = true;
            readiness.is_any_ready =
                actor_accepts_input(world, &world->actors.items[i]);
        }
    const struct actor *body = player_get_body(world, player);
    readiness.is_turn_complete = body && body->mind == keyboard_mind
                                     ? actor_accepts_input(world, body)
                                     : readiness.is_any_ready;
    return readiness;
}

static void release_key(struct input_state *input, int key_id)
{
    for (int i = 0; i < input->held_count; i++)
        if (input->held_keys[i].key_id == key_id)
            input->held_keys[i--] = input->held_keys[--input->held_count];
}

void input_handle_key(struct input_state *input, const struct key_event *key,
                      unsigned flags, int64_t now)
{
    if (key->action == KEY_ACTION_REPEAT)
        return;
    release_key(input, key->id);
    if (!key_is_initial_press(key))
        return;
    if (key->action == KEY_ACTION_PRESS && input->held_count < MAX_HELD_KEYS) {
        input->held_keys[input->held_count].key_id = key->id;
        input->held_keys[input->held_count++].flags = flags;
    }
    /* FLAG_ACT keeps the buffered tap's direction and does not cancel
     * auto-run. */
    if (flags == FLAG_ACT)
        flags |= input->tap_flags & FLAGS_MOVE;
    else
        input->run_flags = 0;
    input->tap_flags = flags;
    input->tap_time = now;
    input->tap_can_expire = false;
}

void input_start_auto_run(struct input_state *input, const struct world *world,
                          const struct player *player, int heading)
{
    input->run_flags = heading_to_flags(heading);
    input->run_stop_state = auto_run_scan(world, player, heading);
}

unsigned input_get_flags(struct input_state *input, const struct world *world,
                         const struct player *player, int64_t now)
{
    const struct actor *body = player_get_body(world, player);
    if (input->tap_can_expire && now - input->tap_time > TAP_TIMEOUT_US)
        input->tap_flags = 0;
    if (input->run_flags && !(input->tap_flags & FLAGS_MOVE) &&
        (!body || (actor_accepts_input(world, body) &&
                   !auto_run_update(&input->run_stop_state, world, player,
                                    flags_to_heading(input->run_flags)))))
        input->run_flags = 0;

    unsigned flags = input->tap_flags;
    if (body && actor_accepts_input(world, body))
        flags |= input->run_flags;
    for (int i = 0; i < input->held_count; i++)
        flags |= input->held_keys[i].flags;
    return flags;
}

void input_finish_tick(struct input_state *input, bool was_consumed)
{
    if (was_consumed)
        input->tap_flags = 0;
    input->tap_can_expire = true;
}
