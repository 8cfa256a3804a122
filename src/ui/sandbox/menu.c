#include "ui/sandbox/menu.h"

#include "ui/sandbox/brush.h"
#include "ui/sandbox/sandbox.h"

#include <sys/param.h>

constexpr struct color SELECTION_BACKGROUND = {24, 4};
constexpr int NAME_WIDTH = 11;
constexpr int PAGE_STEP_ITEMS = 8;

static bool is_mind_menu(const struct ui *ui)
{
    return ui_get_mode(ui) == &mind_menu_mode;
}

static int get_item_count(const struct ui *ui)
{
    return is_mind_menu(ui)
               ? minds_get_count(ui->registry, &ui->level->world.rules)
               : brush_get_count(ui);
}

static struct menu_item get_item(const struct ui *ui, int index)
{
    if (!is_mind_menu(ui))
        return brush_get_menu_item(ui, index);
    const int mind_index = minds_get_index(ui->registry, index);
    return (struct menu_item){.name = ui_get_mind_name(ui, mind_index),
                              .description =
                                  ui->registry->minds[mind_index].description};
}

/* Returns the number of items that fit inside the menu's border. */
static int get_visible_item_count(const struct ui *ui)
{
    return MIN(ui->camera.height - 2, get_item_count(ui));
}

static void draw_item(struct canvas *canvas, int y, struct menu_item item,
                      bool is_selected)
{
    int x = 2;
    if (is_selected)
        canvas_fill_rect(canvas, (struct rect){1, y, canvas->width - 2, 1},
                         SELECTION_BACKGROUND);
    if (item.icon.glyph) {
        canvas_overlay_cell(canvas, x, y, item.icon);
        x += 2;
    }
    canvas_print(canvas, 1, y, STYLE_ACCENT, is_selected ? ">" : " ");
    x = canvas_print(
        canvas, x, y,
        style_add_attributes(STYLE_BOLD, is_selected ? ATTRIBUTE_HIGHLIGHT : 0),
        "%-*s", NAME_WIDTH, item.name);
    canvas_print(canvas, x + 1, y, STYLE_PLAIN, "%s", item.description);
}

static void draw_title(const struct ui *ui, struct canvas *canvas)
{
    const struct actor *actor = sandbox_get_selected_actor(ui);
    if (!is_mind_menu(ui))
        canvas_print(canvas, 2, 0, STYLE_BOLD, " Paint or place ");
    else if (actor)
        canvas_print(canvas, 2, 0, STYLE_BOLD, " A mind for %s ",
                     sandbox_format_scope(ui, actor).text);
}

static void draw_menu(struct ui *ui, struct canvas *canvas)
{
    const int index = ui_get_sandbox(ui)->selected_index;
    const int visible_count = get_visible_item_count(ui);
    const int max_scroll_offset = get_item_count(ui) - visible_count;
    ui->scroll_offset =
        MAX(0, MIN(index - visible_count / 2, max_scroll_offset));
    canvas_draw_border(canvas,
                       (struct rect){0, 0, canvas->width, visible_count + 2});
    const struct canvas_cell border_cell = *canvas_get_cell(canvas, 0, 1);
    for (int i = 0; i < visible_count; i++) {
        draw_item(canvas, i + 1, get_item(ui, ui->scroll_offset + i),
                  ui->scroll_offset + i == index);
        canvas_set_cell(canvas, canvas->width - 1, i + 1, border_cell);
    }
    draw_title(ui, canvas);
    if (max_scroll_offset)
        canvas_print(canvas, 2, visible_count + 1, STYLE_DIM, " %d of %d ",
                     index + 1, get_item_count(ui));
}

/* A narrow window truncates items, so the selected description is repeated
 * here. */
static void draw_caption(const struct ui *ui, struct text_cursor *cursor)
{
    if (cursor->right - cursor->left < 2 * UI_MIN_WIDTH)
        text_cursor_print(
            cursor, STYLE_PLAIN, "%s",
            get_item(ui, ui_get_sandbox(ui)->selected_index).description);
}

static void move_selection(struct ui *ui, const struct key_event *key)
{
    const int count = get_item_count(ui);
    int *index = &ui_get_sandbox(ui)->selected_index;
    *index = (*index +
              key_get_dy(key) * (key_is_shifted(key) ? PAGE_STEP_ITEMS : 1) +
              count) %
             count;
}

static void confirm_selection(struct ui *ui, const struct key_event *key)
{
    struct sandbox *sandbox = ui_get_sandbox(ui);
    if (key->code == KEY_CODE_CLICK) {
        if (key->position.y < 1 ||
            key->position.y > get_visible_item_count(ui) ||
            ui->scroll_offset + key->position.y > get_item_count(ui))
            return;
        sandbox->selected_index = ui->scroll_offset + key->position.y - 1;
    }
    if (is_mind_menu(ui)) {
        sandbox_edit_selection(
            ui, (struct command){.kind = COMMAND_ASSIGN_MIND,
                                 .mind = minds_get_index(
                                     ui->registry, sandbox->selected_index)});
        return;
    }
    sandbox->brush_index = sandbox->selected_index;
    ui_pop_mode(ui, nullptr);
    ui_push_mode(ui, &brush_mode);
}

void menu_open_minds(struct ui *ui, const struct key_event *)
{
    sandbox_select_actor(ui, &mind_menu_mode);
}

void menu_open_brushes(struct ui *ui, const struct key_event *)
{
    ui_get_sandbox(ui)->selected_index = ui_get_sandbox(ui)->brush_index;
    ui_push_mode(ui, &brush_menu_mode);
}

/* clang-format off */
static const struct key_binding menu_bindings[] = {
    {{KEY_CODE_ENTER, ' ', KEY_CODE_CLICK}, "Enter", "choose; or click",
     confirm_selection, .hint = "choose"},
    {{KEY_CODE_TAB}, "Tab", "it, its species or everyone", sandbox_cycle_scope,
     .is_enabled = is_mind_menu, .format_hint = sandbox_format_scope_hint},
    {{KEY_CODE_DIRECTION}, "arrows", "move in the list", move_selection,
     .hint = "move"},
    {{KEY_CODE_ESCAPE, 'x'}, "Esc x", "close", ui_pop_mode, .hint = "close"},
};
/* clang-format on */

#define MENU_MODE                                                              \
    {MODE_BINDINGS(menu_bindings), .pauses_game = true,                        \
     .has_cursor = true,           .uses_mouse = true,                         \
     .draw_caption = draw_caption, .draw = draw_menu}

const struct mode mind_menu_mode = MENU_MODE, brush_menu_mode = MENU_MODE;
