#include "ui/ui.h"

#include "view/event_messages.h"

#include <assert.h>

constexpr int HINT_TICKS = 20 * TICKS_PER_SECOND;
/* Shorter, because a dungeon level can be completed within HINT_TICKS. */
constexpr int DUNGEON_HINT_TICKS = 8 * TICKS_PER_SECOND;

const struct actor *ui_get_followed_actor(const struct ui *ui)
{
    const struct world *world = &ui->level->world;
    if (!ui->followed_id)
        return player_get_body(world, ui_get_player(ui));
    if (ui->followed_index < world->actors.count &&
        world->actors.items[ui->followed_index].id == ui->followed_id)
        return &world->actors.items[ui->followed_index];
    return world_find_by_id(world, ui->followed_id);
}

const char *ui_get_title(const struct ui *ui)
{
    return ui->level->title ? ui->level->title
           : ui->map_name   ? ui->map_name
                            : "bodyhop";
}

void ui_update_focus(struct ui *ui)
{
    const struct actor *actor = ui_get_followed_actor(ui);
    if (!actor) {
        ui->followed_id = 0;
        return;
    }
    ui->followed_index = world_get_index(&ui->level->world, actor);
    ui->focus = actor->position;
    if (actor->flags)
        ui->displayed_flags = actor->flags;
}

static void show_hint(struct ui *ui, int annotation_index)
{
    ui->hint_expiry_tick =
        ui->log.tick_count +
        (level_is_dungeon(ui->level) ? DUNGEON_HINT_TICKS : HINT_TICKS);
    if (annotation_index == ui->hint_index)
        return;
    ui->hint_index = annotation_index;
    const char *texts[HINTS_MAX];
    for (int i = 0,
             hint_count = hints_get_texts(ui->level, ui->hint_index, texts);
         i < hint_count; i++)
        log_add_hidden(&ui->log, STYLE_HINT, texts[i]);
}

/* Displays the nearest hint within HINT_RANGE, and keeps it until
 * ui->hint_expiry_tick when it is out of range. */
static void update_hint(struct ui *ui, bool is_level_start)
{
    const int nearest_index =
        hints_find_nearest(ui->level, ui_get_player(ui), is_level_start);
    if (nearest_index >= 0)
        show_hint(ui, nearest_index);
    else if (ui->log.tick_count >= ui->hint_expiry_tick)
        ui->hint_index = -1;
}

void ui_reset_view(struct ui *ui)
{
    const struct grid *tiles = &ui->level->world.tiles;
    effects_reset(&ui->effects, ui->level);
    ui->hint_index = -1;
    ui->displayed_flags = 0;
    ui->needs_redraw = true;
    if (!grid_contains(tiles, ui->focus))
        ui->focus = point_make(tiles->width / 2, tiles->height / 2);
    if (!grid_contains(tiles, ui->cursor))
        ui->cursor = ui->focus;
    ui_update_focus(ui);
    update_hint(ui, false);
}

void ui_check_window_size(struct ui *ui)
{
    const struct canvas *canvas = terminal_begin_frame();
    const bool is_too_small =
        canvas->width < UI_MIN_WIDTH || canvas->height < UI_MIN_HEIGHT;
    if (is_too_small || ui_is_paused(ui, PAUSE_WINDOW_TOO_SMALL))
        ui_set_paused(ui, PAUSE_AWAITING_KEY, true);
    ui_set_paused(ui, PAUSE_WINDOW_TOO_SMALL, is_too_small);
}

void ui_init(struct ui *ui, const struct mode *base_mode)
{
    assert(ui->player_index >= 0 &&
           ui->player_index < COUNT_OF(ui->level->world.players));
    ui->modes[0] = base_mode;
    ui->mode_count = 1;
    ui->focus = NO_POINT;
    ui_reset_view(ui);
    update_hint(ui, true);
    ui_check_window_size(ui);
}

void ui_free(struct ui *ui)
{
    log_free(&ui->log);
}

void ui_show_events(struct ui *ui)
{
    const struct world *world = &ui->level->world;
    const bool is_new_level = world_has_event(world, EVENT_LEVEL);
    if (is_new_level)
        ui_reset_view(ui);
    effects_add_events(&ui->effects, ui->level, ui_get_player(ui), &ui->camera,
                       clock_get_us());
    log_tick(&ui->log, ui->level, ui_get_player(ui), ui->registry);
    ui_update_focus(ui);
    update_hint(ui, is_new_level);
    ui->needs_redraw = true;
}

void ui_record_tick(struct ui *ui)
{
    const bool was_cpu_bound = ui->timer.is_cpu_bound;
    if (ui->timer.is_running)
        tick_timer_record_tick(&ui->timer, clock_get_us());
    if (ui->timer.is_cpu_bound && !was_cpu_bound)
        log_add_throttled(
            &ui->log, "This world cannot run so fast: time has slowed down.");
    ui->log.tick_count++;
    ui_show_events(ui);
}

void ui_set_paused(struct ui *ui, unsigned reasons, bool is_paused)
{
    const unsigned previous = ui->pause_reasons;
    ui->pause_reasons = is_paused ? previous | reasons : previous & ~reasons;
    ui->needs_redraw |= ui->pause_reasons != previous;
}

bool ui_is_running(const struct ui *ui)
{
    return !ui->should_exit && !ui->pause_reasons &&
           !ui_get_mode(ui)->pauses_game;
}

bool ui_is_tick_due(struct ui *ui, bool should_run)
{
    const int64_t now = clock_get_us();
    tick_timer_set_running(&ui->timer, should_run && ui_is_running(ui), now);
    return now >= tick_timer_get_deadline(&ui->timer);
}

void ui_push_mode(struct ui *ui, const struct mode *mode)
{
    assert(ui->mode_count >= 1);
    int index = 0;
    while (index < ui->mode_count && index < UI_MAX_MODES - 1 &&
           ui->modes[index] != mode)
        index++;
    if (ui->has_keyboard_actors && ui->mode_count == 1)
        ui_set_paused(ui, PAUSE_AWAITING_KEY, true);
    ui->modes[index] = mode;
    ui->mode_count = index + 1;
    ui->scroll_offset = 0;
}

void ui_pop_mode(struct ui *ui, const struct key_event *)
{
    ui->mode_count -= ui->mode_count > 1;
}
