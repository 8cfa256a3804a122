#include "ui/sandbox/overview.h"

#include "ui/modes/common.h"
#include "ui/render/palette.h"
#include "ui/render/stance.h"
#include "ui/sandbox/editor.h"
#include "ui/sandbox/sandbox.h"
#include "world/fog.h"

#include <limits.h>
#include <string.h>
#include <sys/param.h>

constexpr int SAMPLES_PER_AXIS = 4;
constexpr int MAX_DRAWN_EXITS = 256;

struct overview_scale {
    int block_width, block_height; /* map cells per screen cell */
    struct rect rect;              /* in screen coordinates */
};

static int divide_rounding_up(int dividend, int divisor)
{
    return (dividend + divisor - 1) / divisor;
}

static struct overview_scale compute_scale(const struct ui *ui)
{
    const struct grid *map = &ui->level->world.tiles;
    const int width = MAX(ui->camera.width * ui->camera.cell_width, 1);
    const int height = MAX(ui->camera.height, 1);
    struct overview_scale scale = {
        .block_width = divide_rounding_up(map->width, width),
        .block_height = divide_rounding_up(map->height, height)};
    scale.rect.width = divide_rounding_up(map->width, scale.block_width);
    scale.rect.height = divide_rounding_up(map->height, scale.block_height);
    scale.rect.x = (width - scale.rect.width) / 2;
    scale.rect.y = (height - scale.rect.height) / 2;
    return scale;
}

/* Returns the index in canvas->cells of the block that contains `position`. */
static inline int get_block_index(const struct canvas *canvas,
                                  const struct overview_scale *scale,
                                  struct point position)
{
    return (scale->rect.y + position.y / scale->block_height) * canvas->width +
           scale->rect.x + position.x / scale->block_width;
}

static struct canvas_cell *get_block_cell(const struct canvas *canvas,
                                          const struct overview_scale *scale,
                                          struct point position)
{
    return &canvas->cells[get_block_index(canvas, scale, position)];
}

/* Returns the most frequent sampled tile kind in block (x, y). The higher kind
 * wins a tie. */
static int sample_block(const struct grid *map,
                        const struct overview_scale *scale, int x, int y)
{
    uint8_t tile_counts[TILE_MAX + 1] = {};
    int modal_kind = TILE_FLOOR;
    for (int row = 0; row < SAMPLES_PER_AXIS; row++)
        for (int column = 0; column < SAMPLES_PER_AXIS; column++) {
            const struct point position =
                point_make(x * scale->block_width +
                               column * scale->block_width / SAMPLES_PER_AXIS,
                           y * scale->block_height +
                               row * scale->block_height / SAMPLES_PER_AXIS);
            if (!grid_contains(map, position))
                continue;
            const int kind = grid_get_kind(map, position);
            tile_counts[kind]++;
            if (tile_counts[kind] + (kind > modal_kind) >
                tile_counts[modal_kind])
                modal_kind = kind;
        }
    return modal_kind;
}

/* Draws the sampled tiles, and fills population_limits: a species is drawn over
 * a canvas cell only if its population is below that cell's limit, so numerous
 * species cover only floor. */
static void draw_terrain(const struct level *level, const struct player *player,
                         struct canvas *canvas,
                         const struct overview_scale *scale,
                         int *population_limits)
{
    const struct grid *map = fog_get_tiles(&level->world, player);
    const struct rect rect = scale->rect;
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++) {
            const int kind = sample_block(map, scale, x, y);
            canvas_set_cell(canvas, rect.x + x, rect.y + y,
                            palette_get_tile_cell(level, kind, LIGHT_AMBIENT));
            population_limits[(rect.y + y) * canvas->width + rect.x + x] =
                kind == TILE_FLOOR ? INT_MAX : rect.width * rect.height;
        }
}

static void draw_exits(const struct level *level, const struct player *player,
                       struct canvas *canvas,
                       const struct overview_scale *scale)
{
    const struct grid *map = fog_get_tiles(&level->world, player);
    const uint8_t *next = map->cells,
                  *end = map->cells + grid_get_cell_count(map);
    const int exit_count = level->world.tile_counts[TILE_EXIT];
    for (int i = 0; i < exit_count && i < MAX_DRAWN_EXITS; i++, next++) {
        next = memchr(next, TILE_EXIT, (size_t)(end - next));
        if (!next)
            break;
        *get_block_cell(canvas, scale,
                        grid_get_position(map, (int)(next - map->cells))) =
            palette_get_tile_cell(level, TILE_EXIT, LIGHT_AMBIENT);
    }
}

/* In each block, draws the visible actor whose species has the lowest
 * population. */
static void draw_actors(const struct world *world, const struct player *player,
                        struct canvas *canvas,
                        const struct overview_scale *scale,
                        int *population_limits)
{
    for (int i = 0; i < world->actors.count; i++) {
        const struct actor *actor = &world->actors.items[i];
        const int index = get_block_index(canvas, scale, actor->position);
        int *limit = &population_limits[index];
        if (world->population[actor->species] < *limit &&
            fog_is_visible(world, player, actor->position)) {
            *limit = world->population[actor->species];
            struct canvas_cell *cell = &canvas->cells[index];
            const struct color background = cell->style.background;
            *cell = map_view_get_species_cell(&world->rules, actor->species);
            cell->style.background = background;
        }
    }
}

static void draw_overview(struct ui *ui, struct canvas *canvas)
{
    const struct overview_scale scale = compute_scale(ui);
    const struct actor *body =
        player_get_body(&ui->level->world, ui_get_player(ui));
    int *population_limits =
        alloc_zeroed((size_t)canvas->width * (size_t)canvas->height,
                     sizeof *population_limits);
    canvas_clear_rect(
        canvas, (struct rect){0, 0, ui->camera.width * ui->camera.cell_width,
                              ui->camera.height});
    draw_terrain(ui->level, ui_get_player(ui), canvas, &scale,
                 population_limits);
    draw_actors(&ui->level->world, ui_get_player(ui), canvas, &scale,
                population_limits);
    draw_exits(ui->level, ui_get_player(ui), canvas, &scale);
    if (body)
        *get_block_cell(canvas, &scale, body->position) = stance_get_cell(
            &ui->level->world.rules, body->species, STANCE_SELF);
    map_view_apply_cursor(get_block_cell(canvas, &scale, ui->cursor));
    free(population_limits);
    ui->overlay_mode->draw(ui, canvas);
}

static void draw_caption(const struct ui *ui, struct text_cursor *cursor)
{
    const struct grid *map = &ui->level->world.tiles;
    text_cursor_print(cursor, STYLE_ACCENT, "The whole map, %dx%d; at %d,%d",
                      map->width, map->height, ui->cursor.x, ui->cursor.y);
}

static void move_cursor_to_block(struct ui *ui,
                                 const struct overview_scale *scale,
                                 struct point block)
{
    const struct grid *map = &ui->level->world.tiles;
    if (block.x < 0 || block.x >= scale->rect.width || block.y < 0 ||
        block.y >= scale->rect.height)
        return;
    const int x = block.x * scale->block_width + scale->block_width / 2;
    const int y = block.y * scale->block_height + scale->block_height / 2;
    ui->cursor = point_make(MIN(x, map->width - 1), MIN(y, map->height - 1));
}

static void move_cursor(struct ui *ui, const struct key_event *key)
{
    const struct overview_scale scale = compute_scale(ui);
    const struct point block = point_make(ui->cursor.x / scale.block_width,
                                          ui->cursor.y / scale.block_height);
    move_cursor_to_block(ui, &scale, point_step(block, key_get_heading(key)));
}

static void open_editor_at_block(struct ui *ui, const struct key_event *key)
{
    const struct overview_scale scale = compute_scale(ui);
    if (key->code == KEY_CODE_CLICK)
        move_cursor_to_block(ui, &scale,
                             point_make(key->position.x - scale.rect.x,
                                        key->position.y - scale.rect.y));
    const struct point position = ui->cursor;
    ui_pop_mode(ui, nullptr);
    if (!ui_get_mode(ui)->has_cursor)
        editor_open(ui, nullptr);
    ui->cursor = position;
}

void overview_open(struct ui *ui, const struct key_event *)
{
    if (!ui_get_mode(ui)->has_cursor)
        ui->cursor = ui->focus;
    sandbox_push_mode(ui, &overview_mode);
}

/* clang-format off */
static const struct key_binding overview_bindings[] = {
    {{KEY_CODE_DIRECTION}, "arrows", "move the cursor", move_cursor,
     .hint = "move"},
    {{KEY_CODE_ENTER, KEY_CODE_CLICK, 'x'}, "Enter", "zoom in there; or click",
     open_editor_at_block, .hint = "go there"},
    {{KEY_CODE_ESCAPE, 'z'}, "Esc z", "close", ui_pop_mode, .hint = "close"},
};
/* clang-format on */

const struct mode overview_mode = {
    MODE_BINDINGS(overview_bindings), .parent = &common_mode,
    .uses_mouse = true, .draw_caption = draw_caption, .draw = draw_overview};
