#include "ui/modes/help.h"

#include "mapgen/dungeon_tuning.h"
#include "ui/modes/common.h"
#include "ui/render/palette.h"
#include "ui/render/stance.h"
#include "ui/ui.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/param.h>

constexpr int COLUMN_WIDTH = 40;
constexpr struct color HEADING_BACKGROUND = {24, 4};
constexpr int LABEL_WIDTH = 7;
constexpr int NAME_WIDTH = 12;

/* Draws a page on canvas from row top, or measures it if canvas is nullptr.
 * screen gives the size. Returns the row after the page. */
typedef int page_renderer(const struct ui *ui, struct canvas *canvas,
                          const struct canvas *screen, int top);

/* Lays out entries in row-major order across column_count columns. */
struct table_layout {
    struct canvas *canvas; /* nullptr to measure */
    int width, column_count;
    int next_column, top, bottom;
};

static struct text_cursor begin_entry(struct table_layout *table)
{
    if (table->next_column == table->column_count) {
        table->next_column = 0;
        table->top = table->bottom;
    }
    assert(table->column_count > 0);
    const int width = table->width / table->column_count;
    const int x = width * table->next_column++;
    return text_cursor_init(table->canvas,
                            (struct rect){x, table->top, width - 1, 0});
}

/* Draws text with a hanging indent of indent columns, and extends the row. */
static void end_entry(struct table_layout *table, struct text_cursor cursor,
                      int indent, const char *text)
{
    cursor.x = cursor.left += indent;
    text_cursor_print(&cursor, STYLE_PLAIN, "%s", text);
    if (table->bottom <= cursor.y)
        table->bottom = cursor.y + 1;
}

static void start_section(struct table_layout *table, int column_count,
                          const char *title)
{
    struct text_cursor cursor =
        text_cursor_init(table->canvas, (struct rect){.y = table->bottom,
                                                      .width = table->width});
    canvas_fill_rect(table->canvas, (struct rect){0, cursor.y, table->width, 1},
                     HEADING_BACKGROUND);
    text_cursor_print(&cursor, STYLE_BOLD, "%s", title);
    table->top = table->bottom = cursor.y + 1;
    table->column_count = column_count;
    table->next_column = 0;
}

static void add_key_entry(struct table_layout *table, const char *label,
                          const char *description)
{
    struct text_cursor cursor = begin_entry(table);
    text_cursor_print(&cursor, STYLE_HINT, "%s", label);
    end_entry(table, cursor, LABEL_WIDTH, description);
}

static void add_legend_entry(struct table_layout *table,
                             struct canvas_cell cell, char badge,
                             const char *name, const char *description)
{
    struct text_cursor cursor = begin_entry(table);
    canvas_set_cell(table->canvas, cursor.x, cursor.y, cell);
    cell.glyph = (unsigned char)badge;
    if (badge)
        canvas_set_cell(table->canvas, cursor.x + 1, cursor.y, cell);
    cursor.x += badge ? 3 : 2;
    text_cursor_print(&cursor, STYLE_BOLD, "%s", name);
    const int name_end = cursor.x + 1 - cursor.left;
    end_entry(table, cursor, MAX(name_end, NAME_WIDTH), description);
}

static void add_key_entries(const struct ui *ui, struct table_layout *table)
{
    const struct key_binding *bindings[MODE_MAX_BINDINGS];
    const int count =
        mode_list_bindings(ui, ui->modes[ui->mode_count - 2], bindings);
    for (int i = 0; i < count; i++)
        if (bindings[i]->label)
            add_key_entry(table, bindings[i]->label, bindings[i]->description);
}

static void add_species_entries(const struct ui *ui, struct table_layout *table)
{
    const struct ruleset *rules = &ui->level->world.rules;
    for (int index = 0; index < rules->species_count; index++) {
        const struct species *species = &rules->species[index];
        char description[sizeof(struct error)];
        snprintf(description, sizeof description, "%s; ACT %s",
                 species->description, species->act.description);
        add_legend_entry(table, map_view_get_species_cell(rules, index), 0,
                         species->name, description);
    }
}

static void add_tile_entries(const struct ui *ui, struct table_layout *table)
{
    const struct ruleset *rules = &ui->level->world.rules;
    for (int kind = 0; kind < rules->tile_count; kind++)
        add_legend_entry(
            table, palette_get_tile_cell(ui->level, kind, LIGHT_AMBIENT), 0,
            rules->tiles[kind].name, rules->tiles[kind].description);
}

static void add_offer_entry(struct table_layout *table, const char *name,
                            const char *description, bool is_owned)
{
    struct text_cursor cursor = begin_entry(table);
    text_cursor_print(&cursor, is_owned ? STYLE_SUCCESS : STYLE_BOLD, "%s%s",
                      name, is_owned ? "*" : "");
    end_entry(table, cursor, NAME_WIDTH, description);
}

static void add_offer_sections(const struct ui *ui, struct table_layout *table,
                               int column_count)
{
    const struct player *player = ui_get_player(ui);
    start_section(table, column_count, "Perks (* is yours)");
    for (enum perk perk = PERK_NONE + 1; perk < PERK_COUNT; perk++)
        add_offer_entry(table, perk_definitions[perk].name,
                        perk_definitions[perk].description,
                        player_has_perk(player, perk));
    start_section(table, column_count,
                  "Spare minds: each body that you leave...");
    for (int i = 0; i < COUNT_OF(dungeon_tuning.spare_minds); i++) {
        const int mind =
            registry_find_mind(ui->registry, dungeon_tuning.spare_minds[i]);
        if (mind >= 0)
            add_offer_entry(table, dungeon_tuning.spare_minds[i],
                            ui->registry->minds[mind].description,
                            mind == player->progress.spare_mind);
    }
}

static void add_marker_entries(const struct ui *ui, struct table_layout *table)
{
    static const struct {
        enum stance stance;
        int species;
        const char *name, *description;
    } entries[] = {
        {STANCE_SELF, HUMAN, "you", "in your body's colour"},
        {STANCE_MARKED, RAT, "mark", "the body that e hops into"},
        {STANCE_HUNTER, ZOMBIE, "hunter", "preys on your present body"},
        {STANCE_ALLY, FROG, "ally", "on your side, for a while"},
        {STANCE_DAZED, ROBOT, "dazed", "even a strong one is open"},
        {STANCE_WEAKENED, MONSTER, "weakened", "hurt enough to enter"},
        {STANCE_RIVAL, HUMAN, "rival", "a player against you"},
        {STANCE_TEAMMATE, HUMAN, "teammate", "a player with you"}};
    for (int i = 0; i < COUNT_OF(entries); i++) {
        add_legend_entry(table,
                         stance_get_cell(&ui->level->world.rules,
                                         entries[i].species, entries[i].stance),
                         stance_appearances[entries[i].stance].badge,
                         entries[i].name, entries[i].description);
    }
    add_legend_entry(table, DANGER_CELL, 0, "danger", "a blow will land here");
    add_legend_entry(table, AIM_CELL, 0, "aim", "where Space will fire");
    add_legend_entry(table, ROUTE_CELL, 0, "route", "where the pilot will go");
}

static int render_help(const struct ui *ui, struct canvas *canvas,
                       const struct canvas *screen, int top)
{
    const int column_count = screen->width < 2 * COLUMN_WIDTH   ? 1
                             : screen->width < 4 * COLUMN_WIDTH ? 2
                                                                : 3;
    struct table_layout table = {
        .canvas = canvas, .width = screen->width, .bottom = top};
    char footer[sizeof(struct error)];
    start_section(&table, column_count, "Keys");
    add_key_entries(ui, &table);
    start_section(&table, column_count, "Legend");
    add_marker_entries(ui, &table);
    start_section(&table, screen->width < 4 * COLUMN_WIDTH ? 1 : 2, "Bodies");
    add_species_entries(ui, &table);
    if (level_is_dungeon(ui->level) ||
        ui->level->world.tile_counts[TILE_SHRINE])
        add_offer_sections(ui, &table,
                           screen->width < 4 * COLUMN_WIDTH ? 1 : 2);
    start_section(&table, column_count, "Terrain");
    add_tile_entries(ui, &table);
    snprintf(footer, sizeof footer,
             "%s, seed %" PRIu64 ". More in: man bodyhop", ui_get_title(ui),
             ui->level->world.seed);
    start_section(&table, 1, footer);
    return table.bottom;
}

/* Lists the newest message first, so that it is visible without scrolling. */
static int render_messages(const struct ui *ui, struct canvas *canvas,
                           const struct canvas *screen, int top)
{
    struct text_cursor cursor =
        text_cursor_init(canvas, (struct rect){0, top, screen->width, 0});
    canvas_fill_rect(canvas, (struct rect){0, top, screen->width, 1},
                     HEADING_BACKGROUND);
    text_cursor_print(&cursor, STYLE_BOLD, "Messages, newest first");
    for (int i = ui->log.count - 1; i >= 0; i--) {
        text_cursor_end_line(&cursor);
        text_cursor_print(&cursor, ui->log.messages[i].style, "%s",
                          ui->log.messages[i].text);
    }
    return cursor.y + 1;
}

static void draw_page(struct ui *ui, struct canvas *canvas,
                      page_renderer *render_page)
{
    const int row_count = canvas->height - 1;
    const int max_scroll_offset =
        render_page(ui, nullptr, canvas, 0) - row_count;
    ui->scroll_offset = MAX(0, MIN(ui->scroll_offset, max_scroll_offset));
    canvas_clear_rect(canvas, (struct rect){0, 0, canvas->width, row_count});
    render_page(ui, canvas, canvas, -ui->scroll_offset);
    if (ui->scroll_offset < max_scroll_offset) {
        canvas_clear_rect(canvas,
                          (struct rect){0, row_count - 1, canvas->width, 1});
        canvas_print(canvas, 0, row_count - 1, STYLE_REVERSE, " More below ");
    }
}

static void draw_help(struct ui *ui, struct canvas *canvas)
{
    draw_page(ui, canvas, render_help);
}

static void draw_messages(struct ui *ui, struct canvas *canvas)
{
    draw_page(ui, canvas, render_messages);
}

/* Space and diagonal keys (Page Up, Page Down, Home, End) scroll by a page. */
static void scroll_page(struct ui *ui, const struct key_event *key)
{
    const bool is_space = key->code == ' ';
    const int row_count = is_space || heading_is_diagonal(key_get_heading(key))
                              ? ui->camera.height
                              : 1;
    ui->scroll_offset = MAX(
        ui->scroll_offset + row_count * (is_space ? 1 : key_get_dy(key)), 0);
}

static void close_page_and_quit(struct ui *ui, const struct key_event *key)
{
    ui_pop_mode(ui, key);
    ui_push_mode(ui, &quit_mode);
}

/* clang-format off */
static const struct key_binding page_bindings[] = {
    {{KEY_CODE_DIRECTION}, "arrows", "scroll", scroll_page, .hint = "scroll"},
    {{' '}, "Space", "scroll by a page", scroll_page, .hint = "more"},
    {{KEY_CODE_ESCAPE, KEY_CODE_ENTER}, "Esc", "close", ui_pop_mode,
     .hint = "close"},
    {{'?', 'm'}, .handler = ui_pop_mode},
    {{'q'}, .handler = close_page_and_quit},
};
/* clang-format on */

const struct mode help_mode = {MODE_BINDINGS(page_bindings),
                               .pauses_game = true, .draw = draw_help};
const struct mode messages_mode = {MODE_BINDINGS(page_bindings),
                                   .pauses_game = true, .draw = draw_messages};
