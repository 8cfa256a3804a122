#include "ui/sandbox/brush.h"

#include "ui/render/palette.h"
#include "ui/render/stance.h"
#include "ui/sandbox/editor.h"
#include "ui/sandbox/sandbox.h"

/* The eraser produces floor, so it uses the brush index of TILE_FLOOR. */
constexpr int ERASER_BRUSH = TILE_FLOOR;

int brush_get_count(const struct ui *ui)
{
    return ui->level->world.rules.tile_count +
           ui->level->world.rules.species_count + 1;
}

struct menu_item brush_get_menu_item(const struct ui *ui, int brush_index)
{
    const struct ruleset *rules = &ui->level->world.rules;
    const int species = brush_index - rules->tile_count;
    if (brush_index == ERASER_BRUSH)
        return (struct menu_item){
            palette_get_tile_cell(ui->level, TILE_FLOOR, LIGHT_AMBIENT),
            "eraser", "removes a creature, or leaves floor"};
    if (brush_index < rules->tile_count)
        return (struct menu_item){
            palette_get_tile_cell(ui->level, brush_index, LIGHT_AMBIENT),
            rules->tiles[brush_index].name,
            rules->tiles[brush_index].description};
    if (species < rules->species_count)
        return (struct menu_item){map_view_get_species_cell(rules, species),
                                  rules->species[species].name,
                                  rules->species[species].description};
    return (struct menu_item){stance_get_cell(rules, HUMAN, STANCE_SELF),
                              "player", "moves you there"};
}

static struct command make_brush_command(const struct ruleset *rules,
                                         int brush_index, struct point position)
{
    struct command command = {.kind = COMMAND_MOVE_PLAYER,
                              .position = position};
    if (brush_index == ERASER_BRUSH) {
        command.kind = COMMAND_CLEAR_CELL;
    } else if (brush_index < rules->tile_count) {
        command.kind = COMMAND_SET_TILE;
        command.tile = brush_index;
    } else if (brush_index - rules->tile_count < rules->species_count) {
        command.kind = COMMAND_ADD_ACTOR;
        command.species = brush_index - rules->tile_count;
    }
    return command;
}

static void apply_brush(struct ui *ui, const struct key_event *)
{
    sandbox_apply_edit(ui, make_brush_command(&ui->level->world.rules,
                                              ui_get_sandbox(ui)->brush_index,
                                              ui->cursor));
}

static void move_brush(struct ui *ui, const struct key_event *key)
{
    const struct point destination =
        point_step(ui->cursor, key_get_heading(key));
    if (!grid_contains(&ui->level->world.tiles, destination))
        return;
    ui->cursor = destination;
    if (key_is_shifted(key))
        apply_brush(ui, key);
}

/* Drag reports can skip cells, so the path from ui->cursor is interpolated. */
static void handle_mouse(struct ui *ui, const struct key_event *key)
{
    struct point position = ui->cursor;
    const struct point end = camera_screen_to_map(&ui->camera, key->position);
    if (!camera_contains(&ui->camera, end) ||
        !grid_contains(&ui->level->world.tiles, end))
        return;
    ui->cursor = end;
    if (key->code == KEY_CODE_CLICK)
        apply_brush(ui, key);
    while (key->code == KEY_CODE_DRAG && !point_is_equal(position, end)) {
        ui->cursor = position =
            point_step(position, heading_from_points(position, end));
        apply_brush(ui, key);
    }
}

static void draw_caption(const struct ui *ui, struct text_cursor *cursor)
{
    text_cursor_print(
        cursor, STYLE_ACCENT, "Brush: %s, at %d,%d. ",
        brush_get_menu_item(ui, ui_get_sandbox(ui)->brush_index).name,
        ui->cursor.x, ui->cursor.y);
    text_cursor_print(cursor, STYLE_DIM, "Shift or a drag draws a line.");
}

/* clang-format off */
static const struct key_binding brush_bindings[] = {
    {{' ', KEY_CODE_ENTER}, "Space", "use the brush here; or click",
     apply_brush, .hint = "put"},
    {{KEY_CODE_DIRECTION}, "arrows", "move; with Shift, draw",
     .handler = move_brush},
    {{KEY_CODE_CLICK, KEY_CODE_DRAG}, .handler = handle_mouse},
    {{KEY_CODE_ESCAPE, 'x'}, "Esc x", "put the brush down", ui_pop_mode,
     .hint = "done"},
};
/* clang-format on */

const struct mode brush_mode = {
    MODE_BINDINGS(brush_bindings), .parent = &editor_mode, .has_cursor = true,
    .uses_mouse = true, .draw_caption = draw_caption};
