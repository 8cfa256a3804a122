#include "ui/event_loop.h"

#include "ui/render/hud.h"

/* Shorter than the normal tick period, so that every tick is drawn. */
constexpr int64_t MIN_FRAME_INTERVAL_US = 25 * MILLISECOND_US;

constexpr int MAX_EVENTS_PER_WAIT = 4096;

int64_t ui_draw_frame(struct ui *ui)
{
    const int64_t now = clock_get_us();
    if (!ui->needs_redraw || ui->should_exit)
        return NO_DEADLINE;
    if (now < ui->next_frame_time)
        return ui->next_frame_time;
    if (!terminal_can_send_frame())
        return now + MIN_FRAME_INTERVAL_US;
    ui_update_focus(ui);
    terminal_enable_mouse(ui_get_mode(ui)->uses_mouse);
    hud_draw(ui, terminal_begin_frame());
    terminal_present_frame();
    ui->needs_redraw = ui->effects.count > 0;
    ui->next_frame_time = now + MIN_FRAME_INTERVAL_US;
    return ui->needs_redraw ? ui->next_frame_time : NO_DEADLINE;
}

static void dispatch_key(struct ui *ui, const struct key_event *key)
{
    if (key_is_initial_press(key) && ui->mode_count == 1 &&
        key->code != KEY_CODE_FOCUS_OUT)
        ui_set_paused(ui, PAUSE_AWAITING_KEY, false);
    if (key->code != KEY_CODE_FOCUS_OUT)
        ui->last_key_time = clock_get_us();
    /* Releases go to the base mode: a panel may have opened since the press. */
    const struct mode *mode =
        key->code == KEY_CODE_RELEASE ? ui->modes[0] : ui_get_mode(ui);
    const struct key_event normalized = mode_normalize_case(ui, mode, *key);
    const struct key_binding *binding =
        mode_find_binding(ui, mode, &normalized);
    if (binding && binding->handler)
        binding->handler(ui, &normalized);
}

static void suspend_process(struct ui *ui)
{
    if (ui->before_suspend)
        ui->before_suspend(ui);
    terminal_suspend();
    if (ui->has_keyboard_actors)
        ui_set_paused(ui, PAUSE_AWAITING_KEY, true);
    ui->timer.is_running = false;
}

static void handle_event(struct ui *ui, enum terminal_event event,
                         const struct key_event *key)
{
    if (event == TERMINAL_EVENT_KEY)
        dispatch_key(ui, key);
    if (event == TERMINAL_EVENT_SUSPEND)
        suspend_process(ui);
    if (event == TERMINAL_EVENT_REDRAW || event == TERMINAL_EVENT_SUSPEND)
        ui_check_window_size(ui);
    if (event == TERMINAL_EVENT_STALLED) {
        ui_set_paused(ui, PAUSE_EXPLICIT, true);
        log_add(&ui->log, STYLE_ALERT, "The link stalled, so the game paused.");
    }
    ui->should_exit |= event == TERMINAL_EVENT_EXIT;
    ui->needs_redraw = true;
    ui->next_frame_time = 0;
}

void ui_process_events(struct ui *ui, struct wait_request request)
{
    request.deadline = min_time(request.deadline, ui_draw_frame(ui));
    for (int event_count = 0;
         event_count < MAX_EVENTS_PER_WAIT && !ui->should_exit; event_count++) {
        struct key_event key;
        request.detect_stall = ui->has_keyboard_actors &&
                               ui->timer.is_running && ui_is_running(ui);
        const enum terminal_event event = terminal_wait_event(&request, &key);
        if (!event_count)
            ui->wake_time = clock_get_us();
        if (event == TERMINAL_EVENT_NONE)
            return;
        handle_event(ui, event, &key);
        request.deadline = 0;
    }
}
