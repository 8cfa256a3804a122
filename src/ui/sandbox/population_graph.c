#include "ui/sandbox/population_graph.h"

#include "ui/sandbox/sandbox.h"

#include <sys/param.h>

constexpr int LEGEND_WIDTH = 18;
constexpr int LEVELS_PER_ROW = 8;
constexpr int MAX_SERIES_HEIGHT = 3;
constexpr int SERIES_GAP_LEVELS = 2; /* vertical gap between series */

struct graph_series {
    struct rect rect;
    int species, peak_count;
    int seconds_per_column;
};

/* Returns a cell that is filled to level eighths. The shade of the background
 * gives the fraction in color, and the glyph in monochrome. */
static struct canvas_cell get_bar_cell(struct color color, int level)
{
    level = MAX(0, MIN(level, LEVELS_PER_ROW));
    struct canvas_cell cell = {
        .glyph = " __..::##"[level],
        .style = {color, ATTRIBUTE_TEXTURE, COLOR_PANEL}};
    if (cell.glyph == '#' || cell.glyph == ':')
        cell.style.background.palette_256 =
            color_blend(color.palette_256, COLOR_PANEL.palette_256,
                        cell.glyph == '#' ? 30 : 55);
    if (cell.glyph == '#') {
        cell.style.background.palette_8 = color.palette_8;
        cell.style.color = cell.style.background;
    }
    return cell;
}

/* Samples are aligned to multiples of seconds_per_column, so that past columns
 * keep their values as time advances. */
static void draw_bars(const struct ui *ui, struct canvas *canvas,
                      const struct graph_series *series)
{
    const struct population_history *history = &ui_get_sandbox(ui)->history;
    const struct world *world = &ui->level->world;
    const struct rect rect = series->rect;
    const int phase_seconds =
        world->tick / TICKS_PER_SECOND % series->seconds_per_column;
    const int level_count = rect.height * LEVELS_PER_ROW - SERIES_GAP_LEVELS;
    const struct color color = world->rules.species[series->species].color;
    for (int column = 0; column < rect.width; column++) {
        const int age_seconds =
            column ? phase_seconds + column * series->seconds_per_column : 0;
        if (age_seconds > population_history_get_duration(history, world))
            break;
        const int count = population_history_get_count(
            history, world, series->species, age_seconds);
        const int level =
            (count * level_count + series->peak_count - 1) / series->peak_count;
        for (int row = 0; row < rect.height; row++)
            canvas_set_cell(canvas, rect.x + rect.width - 1 - column,
                            rect.y + rect.height - 1 - row,
                            get_bar_cell(color, level - row * LEVELS_PER_ROW));
    }
}

static void draw_legend(const struct ui *ui, struct canvas *canvas,
                        const struct graph_series *series)
{
    const int y = series->rect.y;
    canvas_overlay_cell(
        canvas, 0, y,
        map_view_get_species_cell(&ui->level->world.rules, series->species));
    canvas_print(canvas, 2, y, STYLE_PLAIN, "%-8.8s%7d",
                 ui->level->world.rules.species[series->species].name,
                 ui->level->world.population[series->species]);
    if (series->rect.height > 1)
        canvas_print(canvas, 2, y + 1, STYLE_DIM, "%-8s%7d", "peak",
                     series->peak_count);
}

static void draw_title(struct canvas *canvas, int y, int seconds)
{
    constexpr struct canvas_cell rule_cell = {
        .glyph = '-', .style = {{240, 7}, ATTRIBUTE_TEXTURE, COLOR_STRIPE}};
    for (int x = 0; x < canvas->width; x++)
        canvas_set_cell(canvas, x, y, rule_cell);
    canvas_print(canvas, 1, y, STYLE_BOLD, " Population ");
    canvas_print(canvas, LEGEND_WIDTH, y, STYLE_DIM, " %d:%02d ago ",
                 seconds / 60, seconds % 60);
    canvas_print(canvas, canvas->width - 5, y, STYLE_DIM, " now ");
}

/* Fills series_list with the species that have a nonzero peak in the history.
 * Returns the series count. */
static int collect_series(const struct ui *ui,
                          struct graph_series series_list[SPECIES_MAX])
{
    int count = 0;
    for (int species = 0; species < ui->level->world.rules.species_count;
         species++) {
        const int peak_count = population_history_get_peak(
            &ui_get_sandbox(ui)->history, &ui->level->world, species);
        if (peak_count)
            series_list[count++] = (struct graph_series){
                .species = species, .peak_count = peak_count};
    }
    return count;
}

int population_graph_update_height(const struct ui *ui, int available_rows)
{
    struct sandbox *sandbox = ui_get_sandbox(ui);
    struct graph_series series_list[SPECIES_MAX];
    const bool is_visible =
        sandbox->is_graph_visible && !ui_get_mode(ui)->pauses_game;
    const int count = is_visible ? collect_series(ui, series_list) : 0;
    const int rows_per_series = count ? (available_rows / 2 - 1) / count : 0;
    const int preferred_height =
        1 + count * MAX(1, MIN(rows_per_series, MAX_SERIES_HEIGHT));
    sandbox->graph_height =
        is_visible ? MIN(preferred_height, available_rows - 1) : 0;
    return sandbox->graph_height;
}

void population_graph_draw(const struct ui *ui, struct canvas *canvas)
{
    const struct sandbox *sandbox = ui_get_sandbox(ui);
    if (!sandbox->graph_height)
        return;
    struct graph_series series_list[SPECIES_MAX];
    const int count = collect_series(ui, series_list);
    const int available_rows = sandbox->graph_height - 1;
    const int series_height =
        count && available_rows > count ? available_rows / count : 1;
    const int top = ui->camera.height + 1;
    const int column_count = canvas->width - LEGEND_WIDTH;
    const int seconds_per_column =
        population_history_get_duration(&sandbox->history, &ui->level->world) /
            column_count +
        1;

    canvas_fill_rect(canvas,
                     (struct rect){0, top, canvas->width, available_rows},
                     COLOR_PANEL);
    draw_title(canvas, top - 1, column_count * seconds_per_column);
    for (int i = 0; i < count && i < available_rows; i++) {
        series_list[i].rect = (struct rect){
            LEGEND_WIDTH, top + i * series_height, column_count, series_height};
        series_list[i].seconds_per_column = seconds_per_column;
        draw_legend(ui, canvas, &series_list[i]);
        draw_bars(ui, canvas, &series_list[i]);
    }
}
