#include "ui/render/hud.h"

#include "minds/aim.h"
#include "minds/pilot/route.h"
#include "ui/render/sidebar.h"
#include "ui/render/status_bar.h"

#include <limits.h>
#include <sys/param.h>

constexpr int MESSAGE_ROWS = 2;
constexpr int STATUS_ROWS = 2;
constexpr int MIN_MAP_ROWS = 3;
constexpr int MAX_ROUTE_LENGTH = 200;

/* The smallest viewport in which a map that does not fit gets wide cells. */
constexpr int WIDE_CELL_MIN_COLUMNS = 108;

struct message_layout {
    int first_index; /* of the oldest log message to display */
    int row_count;   /* including the caption */
};

/* Draws the mode's caption or, if it has none, the hint and the followed
 * actor's aim. */
static void draw_caption(const struct ui *ui, struct text_cursor *cursor)
{
    const struct actor *actor = ui_get_followed_actor(ui);
    const int mind = actor ? actor->mind : ui_get_player(ui)->last_mind;
    char aim_text[AIM_TEXT_SIZE] = "";
    if (ui_get_mode(ui)->draw_caption) {
        ui_get_mode(ui)->draw_caption(ui, cursor);
        text_cursor_end_line(cursor);
        return;
    }
    const char *hints[HINTS_MAX];
    for (int i = 0, count = hints_get_texts(ui->level, ui->hint_index, hints);
         i < count; i++) {
        text_cursor_print(cursor, STYLE_HINT, "%s", hints[i]);
        text_cursor_end_line(cursor);
    }
    if (actor && ui->level->progress.outcome != OUTCOME_WON)
        aim_describe(&ui->level->world.rules, &actor->memory, aim_text);
    if (ui->player_note && *ui->player_note)
        text_cursor_print(cursor, STYLE_ACCENT, "%s: %s",
                          ui_get_player(ui)->name, ui->player_note);
    else if (*ui->registry->notes[mind])
        text_cursor_print(cursor, STYLE_ACCENT, "%s: %s",
                          ui_get_mind_name(ui, mind),
                          ui->registry->notes[mind]);
    else if (*aim_text)
        text_cursor_print(
            cursor, STYLE_ACCENT, "The %s %s.",
            actor->mind == ui->registry->pilot_index
                ? "pilot"
                : actor_get_species(&ui->level->world, actor)->name,
            aim_text);
}

/* Draws the visible messages from first_index. Returns the cursor after them.
 */
static struct text_cursor
draw_messages(const struct ui *ui, struct text_cursor cursor, int first_index)
{
    const struct message_log *log = &ui->log;
    for (int i = first_index; i < log->count; i++) {
        const struct log_message *message = &log->messages[i];
        if (!log_is_visible(log, message))
            continue;
        const bool is_newest =
            message->timestamp >= log->messages[log->count - 1].timestamp;
        if (cursor.x + 1 + canvas_measure_text(message->text) > cursor.right)
            text_cursor_end_line(&cursor);
        cursor.x += cursor.x > cursor.left;
        text_cursor_print(&cursor, is_newest ? message->style : STYLE_DIM, "%s",
                          message->text);
    }
    return cursor;
}

static int count_rows(struct text_cursor end)
{
    return end.y + (end.x > end.left);
}

/* Selects the newest messages that fit below the caption. Messages from the
 * latest tick, or since a pinned one, may use max_rows instead of MESSAGE_ROWS,
 * unless the mode has a caption. */
static struct message_layout select_messages(const struct ui *ui, int width,
                                             int max_rows)
{
    const struct message_log *log = &ui->log;
    struct text_cursor caption_end =
        text_cursor_init(nullptr, (struct rect){.width = width});
    draw_caption(ui, &caption_end);
    struct message_layout layout = {log->count, count_rows(caption_end)};
    int64_t latest_timestamp = INT64_MIN;
    for (int i = log->count - 1; i >= 0; i--) {
        const struct log_message *message = &log->messages[i];
        if (!log_is_visible(log, message))
            continue;
        const bool is_newest = latest_timestamp == INT64_MIN;
        if (is_newest)
            latest_timestamp = log->tick_count < log->pin_end_timestamp
                                   ? log->pin_timestamp
                                   : message->timestamp;
        const int row_limit = message->timestamp < latest_timestamp ||
                                      ui_get_mode(ui)->draw_caption
                                  ? MESSAGE_ROWS
                                  : max_rows;
        const int row_count = count_rows(draw_messages(ui, caption_end, i));
        if (!is_newest && row_count > row_limit)
            break;
        layout = (struct message_layout){i, row_count};
    }
    return layout;
}

static void draw_map(struct ui *ui, struct canvas *canvas)
{
    const struct world *world = &ui->level->world;
    const bool has_cursor = ui_get_mode(ui)->has_cursor;
    struct point route[MAX_ROUTE_LENGTH];
    camera_follow(&ui->camera, &world->tiles,
                  has_cursor ? ui->cursor : ui->focus,
                  canvas->height - MESSAGE_ROWS - STATUS_ROWS);
    map_view_draw(
        canvas,
        &(struct map_view){
            .level = ui->level,
            .player = ui_get_player(ui),
            .camera = &ui->camera,
            .route = route,
            .route_length =
                ui->mind_cache
                    ? pilot_get_route(world, ui_get_player(ui), ui->mind_cache,
                                      route, MAX_ROUTE_LENGTH)
                    : 0,
            .shows_aim = ui->has_keyboard_actors && !has_cursor});
    effects_draw(&ui->effects, canvas, &ui->camera, clock_get_us());
    if (has_cursor)
        map_view_draw_cursor(canvas, &ui->camera, ui->cursor);
}

/* Returns 2, which makes cells square, if column_count is at least
 * WIDE_CELL_MIN_COLUMNS and the map fits or has fog; otherwise 1. */
static int select_cell_width(const struct world *world, int column_count)
{
    return column_count >= WIDE_CELL_MIN_COLUMNS &&
                   (world->has_fog || 2 * world->tiles.width <= column_count)
               ? 2
               : 1;
}

static void draw_size_warning(struct canvas *canvas)
{
    struct text_cursor cursor =
        text_cursor_init(canvas, (struct rect){.width = canvas->width});
    text_cursor_print(&cursor, STYLE_PLAIN, "Window too small: it needs %dx%d.",
                      UI_MIN_WIDTH, UI_MIN_HEIGHT);
}

void hud_draw(struct ui *ui, struct canvas *canvas)
{
    if (ui_is_paused(ui, PAUSE_WINDOW_TOO_SMALL)) {
        ui->effects.count = 0;
        draw_size_warning(canvas);
        return;
    }
    const int width = canvas->width;
    const int status_row = canvas->height - STATUS_ROWS;
    const int max_rows = status_row - MIN_MAP_ROWS;
    const struct message_layout layout = select_messages(ui, width, max_rows);
    const int row_count = MAX(MESSAGE_ROWS, MIN(layout.row_count, max_rows));
    const int sidebar_width = sidebar_get_width(width);
    const int map_columns = width - sidebar_width;
    ui->camera.cell_width = select_cell_width(&ui->level->world, map_columns);
    ui->camera.can_overscroll = ui->camera.cell_width > 1;
    ui->camera.width = map_columns / ui->camera.cell_width;
    ui->camera.height = status_row - row_count;
    if (ui->overlay_mode && ui->overlay_mode->get_panel_height)
        ui->camera.height -=
            ui->overlay_mode->get_panel_height(ui, ui->camera.height);
    draw_map(ui, canvas);
    if (sidebar_width)
        sidebar_draw(
            ui, canvas,
            (struct rect){map_columns, 0, sidebar_width, ui->camera.height});

    struct text_cursor cursor = text_cursor_init(
        canvas, (struct rect){0, status_row - row_count, width, row_count});
    draw_caption(ui, &cursor);
    const struct text_cursor end =
        draw_messages(ui, cursor, layout.first_index);
    const int free_column = end.y == status_row - 1 ? end.x + 2 : 0;
    if (!sidebar_width && end.y < status_row && !ui_get_mode(ui)->draw_caption)
        sidebar_draw_summary(
            ui, canvas,
            (struct rect){free_column, status_row - 1, width - free_column, 1});
    canvas_fill_rect(canvas, (struct rect){0, status_row, width, 1},
                     COLOR_STRIPE);
    status_bar_draw(ui, canvas, status_row);
    if (ui->overlay_mode && ui->overlay_mode->draw)
        ui->overlay_mode->draw(ui, canvas);
    if (ui_get_mode(ui)->draw)
        ui_get_mode(ui)->draw(ui, canvas);
    canvas_fill_rect(canvas, (struct rect){0, status_row + 1, width, 1},
                     COLOR_PANEL);
    status_bar_draw_key_hints(ui, canvas, status_row + 1);
}
