#include "ui/play/game_over.h"

#include "game/progression.h"
#include "storage/autosave.h"
#include "ui/modes/common.h"
#include "ui/play/session.h"
#include "ui/render/palette.h"
#include "ui/render/ranking.h"
#include "view/ending.h"
#include "world/mechanics/goals.h"

#include <inttypes.h>
#include <sys/param.h>

constexpr int DIALOG_WIDTH = 52;
constexpr int DUNGEON_DIALOG_WIDTH = 66;
constexpr int DIALOG_MARGIN = 2;
constexpr int MAX_RANKING_ROWS = 8;
constexpr int BANNER_HEIGHT = 5;

/* Rows that the banner and the gaps between sections add to the dialog. */
constexpr int DECORATION_ROWS = BANNER_HEIGHT + 5;

static void draw_occupied_species(struct text_cursor *cursor,
                                  const struct level *level,
                                  const struct player *player)
{
    const struct actor *body = player_get_body(&level->world, player);
    const uint64_t species_mask =
        player->progress.worn_species | (body ? BIT(body->species) : 0);
    text_cursor_print(cursor, STYLE_PLAIN, "Bodies worn:");
    for (int species = 0; species < level->world.rules.species_count; species++)
        if (mask_has(species_mask, species))
            text_cursor_print(
                cursor,
                map_view_get_species_cell(&level->world.rules, species).style,
                " %s", level->world.rules.species[species].name);
    text_cursor_end_line(cursor);
}

/* Fills the cursor's row with the background of a table heading. */
static void draw_stripe(const struct text_cursor *cursor)
{
    canvas_fill_rect(
        cursor->canvas,
        (struct rect){cursor->left, cursor->y, cursor->right - cursor->left, 1},
        (struct color){237, 4});
}

/* Draws one row for each depth played: its theme, the shrine choice and the
 * glyphs of its bodies, truncated on the left to MAX_GLYPH_COUNT. */
static void draw_history(struct text_cursor *cursor, const struct level *level)
{
    constexpr int MAX_GLYPH_COUNT =
        DUNGEON_DIALOG_WIDTH - 2 * DIALOG_MARGIN - 26;
    const struct ruleset *rules = &level->world.rules;
    draw_stripe(cursor);
    text_cursor_print(cursor, STYLE_BOLD, "%-12s%-11s%s", "Route", "Shrine",
                      "Bodies worn");
    text_cursor_end_line(cursor);
    for (int depth = level->progress.skipped_levels + 1;
         depth <= level->progress.depth; depth++) {
        const struct depth_history *history =
            &level->progress.history[depth - 1];
        const enum theme theme = level_get_theme(level, depth);
        text_cursor_print(
            cursor,
            (struct text_style){.color = palette_get_theme_color(theme)},
            "%d %-10s", depth, theme_names[theme]);
        text_cursor_print(cursor, STYLE_PLAIN, "%-11.10s", history->choice);
        const char *glyph = history->bodies;
        if (strlen(glyph) > MAX_GLYPH_COUNT) {
            glyph += strlen(glyph) - MAX_GLYPH_COUNT;
            text_cursor_print(cursor, STYLE_DIM, "..");
        }
        for (; *glyph; glyph++) {
            const int species = ruleset_find_species_by_glyph(rules, *glyph);
            text_cursor_print(
                cursor,
                species < 0 ? STYLE_PLAIN
                            : map_view_get_species_cell(rules, species).style,
                "%c", *glyph);
        }
        text_cursor_end_line(cursor);
    }
}

static void draw_scores(struct text_cursor *cursor,
                        const struct score_excerpt *scores)
{
    for (int i = 0; i < scores->row_count; i++) {
        text_cursor_print(cursor,
                          i == scores->latest_row
                              ? style_add_attributes(STYLE_HINT, ATTRIBUTE_BOLD)
                              : STYLE_DIM,
                          "%s", scores->rows[i]);
        text_cursor_end_line(cursor);
    }
}

/* Draws a headline in block letters, shaded from top to bottom. */
static void draw_banner(struct text_cursor *cursor, bool is_victory)
{
    static const struct {
        const char *rows[BANNER_HEIGHT];
        uint8_t shades[BANNER_HEIGHT], color_8;
    } banners[2] = {
        {{"### # # ###  ### #  # ## ", " #  # # #    #   ## # # #",
          " #  ### ##   ##  # ## # #", " #  # # #    #   #  # # #",
          " #  # # ###  ### #  # ## "},
         {217, 210, 203, 160, 124},
         1},
        {{"# # ### # #  #   # ### #  #", "# # # # # #  #   # # # ## #",
          "### # # # #  # # # # # # ##", " #  # # # #  ## ## # # #  #",
          " #  ### ###  #   # ### #  #"},
         {230, 228, 220, 214, 208},
         3}};
    for (int y = 0; y < BANNER_HEIGHT; y++) {
        const char *row = banners[is_victory].rows[y];
        const int length = (int)strlen(row);
        const struct canvas_cell block = {
            .glyph = ' ',
            .style = {.attributes = ATTRIBUTE_HIGHLIGHT,
                      .background = {banners[is_victory].shades[y],
                                     banners[is_victory].color_8}}};
        for (int x = 0; x < 2 * length; x++)
            if (row[x / 2] != ' ')
                canvas_set_cell(cursor->canvas,
                                (cursor->left + cursor->right) / 2 - length + x,
                                cursor->y + 1 + y, block);
    }
    cursor->y += BANNER_HEIGHT + 2;
}

/* Returns the row after the summary. is_decorated adds DECORATION_ROWS. */
static int draw_summary(struct text_cursor cursor, const struct ui *ui,
                        bool is_decorated)
{
    const struct level *level = ui->level;
    const struct player *player = ui_get_player(ui);
    const struct world *world = &level->world;
    const int64_t seconds = level_get_total_ticks(level) / TICKS_PER_SECOND;
    if (is_decorated)
        draw_banner(&cursor, level->progress.outcome == OUTCOME_WON &&
                                 (!level->progress.winner ||
                                  level->progress.winner ==
                                      player_get_number(world, player)));
    const struct ending ending = ending_describe(level, player);
    text_cursor_print(&cursor, ending.style, "%s", ending.text);
    text_cursor_end_line(&cursor);
    if (level_is_dungeon(level))
        text_cursor_print(&cursor, STYLE_PLAIN,
                          "Depth %d of %d. Score %ld. Difficulty %d.",
                          level->progress.depth, level->progress.last_depth,
                          progression_compute_score(level, player),
                          level_get_difficulty(level));
    else if (level->progress.level_count)
        text_cursor_print(&cursor, STYLE_PLAIN, "Level %d of %d. Score %ld.",
                          level->progress.depth, level->progress.level_count,
                          progression_compute_score(level, player));
    else if (ranking_is_shown(level))
        ranking_draw(&cursor, level, player, MAX_RANKING_ROWS);
    else if (goals_has_kind(world, GOAL_SCORE))
        text_cursor_print(&cursor, STYLE_PLAIN, "Score %ld.",
                          progression_compute_score(level, player));
    text_cursor_end_line(&cursor);
    text_cursor_print(&cursor, STYLE_PLAIN,
                      "Time %" PRId64 ":%02" PRId64 ", hops %" PRId64
                      ", gems %" PRId64 ".",
                      seconds / 60, seconds % 60, player->progress.hop_count,
                      player->progress.gem_count);
    text_cursor_end_line(&cursor);
    if (level_is_dungeon(level)) {
        cursor.y += is_decorated;
        draw_history(&cursor, level);
        cursor.y += is_decorated;
        draw_scores(&cursor,
                    &ui_get_const_session(ui)->options->autosave->scores);
        cursor.y += is_decorated;
    } else {
        draw_occupied_species(&cursor, level, player);
    }
    text_cursor_print(&cursor, STYLE_DIM, "%s %" PRIu64 ".%s",
                      level->progress.is_daily ? "Daily dungeon" : "Seed",
                      world->seed,
                      level->progress.is_assisted && !ranking_is_shown(level)
                          ? " The AI helped."
                          : "");
    return cursor.y + 1;
}

/* A decorated dialog is centered. Any other is placed in the half of the
 * viewport that does not contain ui->focus. */
void game_over_draw(struct ui *ui, struct canvas *canvas)
{
    if (ui_get_session(ui)->is_summary_hidden)
        return;
    const int width =
        level_is_dungeon(ui->level) ? DUNGEON_DIALOG_WIDTH : DIALOG_WIDTH;
    struct rect rect = {.width = MIN(canvas->width, width)};
    struct rect text_rect = {.width = rect.width - 2 * DIALOG_MARGIN};
    rect.height =
        draw_summary(text_cursor_init(nullptr, text_rect), ui, false) + 2;
    const bool is_decorated =
        rect.width == DUNGEON_DIALOG_WIDTH &&
        rect.height + DECORATION_ROWS <= ui->camera.height;
    const int map_columns = ui->camera.width * ui->camera.cell_width;
    rect.height += is_decorated * DECORATION_ROWS;
    rect.x = MAX(map_columns - rect.width, 0) / 2;

    const int half_height = ui->camera.height / 2;
    const int padding = MAX(half_height - rect.height, 0) / 2;
    if (ui->focus.y - ui->camera.top < half_height &&
        ui->camera.height > rect.height)
        rect.y = ui->camera.height - rect.height - padding;
    else
        rect.y = padding;
    if (is_decorated)
        rect.y = (ui->camera.height - rect.height) / 2;
    canvas_draw_border(canvas, rect);
    text_rect.x = rect.x + DIALOG_MARGIN;
    text_rect.y = rect.y + 1;
    draw_summary(text_cursor_init(canvas, text_rect), ui, is_decorated);
}

static void start_next_game(struct ui *ui, const struct key_event *key)
{
    session_exit(ui_get_session(ui),
                 key->code == KEY_CODE_ENTER ? NEXT_RESTART : NEXT_DUNGEON);
}

static void start_harder_game(struct ui *ui, const struct key_event *)
{
    session_exit(ui_get_session(ui), NEXT_HARDER);
}

static bool has_harder_game(const struct ui *ui)
{
    return level_is_dungeon(ui->level) &&
           ui->level->progress.outcome == OUTCOME_WON &&
           level_get_difficulty(ui->level) < DIFFICULTY_MAX;
}

static bool is_outside_dungeon(const struct ui *ui)
{
    return !level_is_dungeon(ui->level);
}

static void toggle_summary(struct ui *ui, const struct key_event *)
{
    ui_get_session(ui)->is_summary_hidden ^= true;
}

/* clang-format off */
static const struct key_binding game_over_bindings[] = {
    {{KEY_CODE_ENTER}, "Enter", "play again", start_next_game,
     .hint = "play again"},
    {{'>'}, ">", "play the next difficulty", start_harder_game,
     .is_enabled = has_harder_game, .hint = "next difficulty"},
    {{'E'}, "E", "enter the dungeon", start_next_game,
     .is_enabled = is_outside_dungeon, .hint = "dungeon"},
    {{KEY_CODE_ESCAPE}, "Esc", "hide or show the ending", toggle_summary,
     .hint = "map"},
    {{'p'}, .handler = nullptr},
    {{'+', '=', '-'}, .handler = nullptr},
};
/* clang-format on */

const struct mode game_over_mode = {MODE_BINDINGS(game_over_bindings),
                                    .parent = &common_mode,
                                    .draw = game_over_draw};
