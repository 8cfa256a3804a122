#include "ui/replay_viewer.h"

#include "ui/event_loop.h"
#include "ui/modes/common.h"
#include "ui/render/gauge.h"
#include "view/ending.h"

#include <stdio.h>

struct replay_viewer {
    struct ui ui; /* must be first: see get_replay() */
    struct replay *replay;
};

static struct replay *get_replay(struct ui *ui)
{
    return ((struct replay_viewer *)ui)->replay;
}

static void update_tick_status(struct ui *ui)
{
    const struct replay *replay = get_replay(ui);
    snprintf(ui->status_text, sizeof ui->status_text, "tick %d/%d",
             replay->time, replay->tick_count);
    if (replay->time < replay->tick_count)
        return;
    if (replay->is_truncated)
        log_add(&ui->log, STYLE_PLAIN, "The recording was cut off here.");
    else
        log_add(&ui->log, STYLE_PLAIN, "The recording ends: %s.",
                outcome_names[replay->level.progress.outcome]);
    if (replay->level.progress.outcome != OUTCOME_RUNNING) {
        const struct ending ending =
            ending_describe(&replay->level, ui_get_player(ui));
        log_add(&ui->log, ending.style, "%s", ending.text);
    }
    ui_set_paused(ui, PAUSE_EXPLICIT, true);
}

/* Events are displayed only if the seek advances by exactly one tick. */
static void seek_to_tick(struct ui *ui, int target_tick)
{
    struct replay *replay = get_replay(ui);
    const int previous_tick = replay->time;
    const unsigned edit_revision = replay->decoder.edit_revision;
    struct error error;
    const bool succeeded = replay_seek(replay, target_tick, &error);
    const bool is_next_tick = succeeded && replay->time == previous_tick + 1;
    if (!is_next_tick || replay->decoder.edit_revision != edit_revision)
        ui_reset_view(ui);
    if (is_next_tick)
        ui_record_tick(ui);
    update_tick_status(ui);
    if (!succeeded) {
        log_add(&ui->log, STYLE_PLAIN, "%s", error.message);
        ui_set_paused(ui, PAUSE_EXPLICIT, true);
    }
}

static void step_one_tick(struct ui *ui, const struct key_event *key)
{
    ui_set_paused(ui, PAUSE_EXPLICIT, true);
    seek_to_tick(ui, get_replay(ui)->time + (key->code == '.' ? 1 : -1));
}

static void skip_one_second(struct ui *ui, const struct key_event *key)
{
    seek_to_tick(ui, get_replay(ui)->time +
                         (key->code == '>' ? 1 : -1) * TICKS_PER_SECOND);
}

static void seek_by_direction(struct ui *ui, const struct key_event *key)
{
    static const int seconds[HEADING_COUNT + 1] = {
        [EAST] = 5, [WEST] = -5, [NORTH] = 60, [SOUTH] = -60};
    const int tick_delta = seconds[key_get_heading(key)] * TICKS_PER_SECOND;
    seek_to_tick(ui, get_replay(ui)->time +
                         (key_is_shifted(key) ? 10 * tick_delta : tick_delta));
}

static void seek_to_boundary(struct ui *ui, const struct key_event *key)
{
    seek_to_tick(ui, key->code == 'g' ? 0 : get_replay(ui)->tick_count);
}

/* clang-format off */
static const struct key_binding viewer_bindings[] = {
    {{KEY_CODE_DIRECTION}, "arrows", "seek 5 s; up, down: a minute",
     seek_by_direction, .hint = "seek"},
    {{'<', '>'}, "< >", "a second back or on", skip_one_second, .hint = ""},
    {{',', '.'}, ", .", "a tick back or on", step_one_tick, .hint = "step"},
    {{'g', 'G'}, "g G", "the start, the end", seek_to_boundary, .hint = "ends"},
};
/* clang-format on */

const struct mode replay_viewer_mode = {MODE_BINDINGS(viewer_bindings),
                                        .parent = &common_mode};

static int get_timeline_height(const struct ui *, int)
{
    return 1;
}

static void draw_timeline(struct ui *ui, struct canvas *canvas)
{
    const struct replay *replay = get_replay(ui);
    const int seconds = replay->time / TICKS_PER_SECOND;
    const int total_seconds = replay->tick_count / TICKS_PER_SECOND;
    struct gauge gauge = {.value = replay->time,
                          .max_value = replay->tick_count,
                          .fill = {24, 4}};
    snprintf(gauge.text, sizeof gauge.text, "Replay %d:%02d of %d:%02d",
             seconds / 60, seconds % 60, total_seconds / 60,
             total_seconds % 60);
    gauge_draw(canvas, (struct rect){0, ui->camera.height, canvas->width, 1},
               &gauge);
}

static const struct mode timeline_mode = {
    .draw = draw_timeline, .get_panel_height = get_timeline_height};

void replay_viewer_run(struct replay *replay)
{
    struct replay_viewer viewer = {.ui = {.level = &replay->level,
                                          .registry = &replay->registry,
                                          .map_name = replay->name,
                                          .overlay_mode = &timeline_mode},
                                   .replay = replay};
    struct ui *ui = &viewer.ui;
    ui_init(ui, &replay_viewer_mode);
    if (replay->is_truncated)
        log_add(&ui->log, STYLE_PLAIN, "This recording was cut off at tick %d.",
                replay->tick_count);
    update_tick_status(ui);
    while (!ui->should_exit) {
        ui_process_events(ui,
                          (struct wait_request){
                              .deadline = tick_timer_get_deadline(&ui->timer)});
        if (ui_is_tick_due(ui, true))
            seek_to_tick(ui, replay->time + 1);
    }
    ui_free(ui);
}
