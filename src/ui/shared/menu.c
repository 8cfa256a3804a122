#include "ui/shared/menu.h"

#include "term/terminal.h"

#include <stdio.h>
#include <sys/param.h>

constexpr int MAX_WIDTH = 76;
constexpr int LABEL_WIDTH = 24;
constexpr int HEADER_ROWS = 3;
constexpr int FOOTER_ROWS = 4; /* 1 blank, 2 message and 1 key hint row */
constexpr int64_t FRAME_RETRY_US = 25 * MILLISECOND_US;

void lobby_menu_add_item(struct lobby_menu *menu, const char *label,
                         const char *detail)
{
    struct lobby_item item;
    snprintf(item.label, sizeof item.label, "%s", label);
    snprintf(item.detail, sizeof item.detail, "%s", detail);
    VECTOR_PUSH(menu->items) = item;
}

static void draw_item(struct canvas *canvas, struct rect row,
                      const struct lobby_item *item, bool is_selected)
{
    if (is_selected) {
        canvas_fill_rect(canvas, row, COLOR_STRIPE);
        canvas_print(canvas, row.x, row.y, STYLE_HINT, ">");
    }
    row.x += 2;
    row.width -= 2;
    canvas_print_truncated(
        canvas, row,
        is_selected ? style_add_attributes(STYLE_HINT, ATTRIBUTE_BOLD)
                    : STYLE_PLAIN,
        item->label);
    row.x += LABEL_WIDTH;
    row.width -= LABEL_WIDTH;
    if (row.width > 0)
        canvas_print_truncated(canvas, row, STYLE_DIM, item->detail);
}

static void draw_menu(const struct lobby_menu *menu, struct canvas *canvas)
{
    const int width = MIN(canvas->width, MAX_WIDTH);
    const int x = (canvas->width - width) / 2;
    const int row_count = canvas->height - HEADER_ROWS - FOOTER_ROWS;
    const int first_index = MAX(menu->selected_index - row_count + 1, 0);
    canvas_print(canvas, x + 2, 1,
                 style_add_attributes(STYLE_ACCENT, ATTRIBUTE_BOLD), "%s",
                 menu->title);
    int y = HEADER_ROWS;
    for (int i = first_index;
         i < menu->items.count && i - first_index < row_count; i++)
        draw_item(canvas, (struct rect){x, y++, width, 1},
                  &menu->items.items[i],
                  i == menu->selected_index && !menu->is_read_only);
    struct text_cursor cursor =
        text_cursor_init(canvas, (struct rect){x + 2, y + 1, width - 2, 2});
    if (menu->message)
        text_cursor_print(&cursor, STYLE_ALERT, "%s", menu->message);
    canvas_print(canvas, x + 2, canvas->height - 1, STYLE_DIM, "%sq leave",
                 menu->is_read_only ? "" : "arrows select  Enter choose  ");
}

static void move_selection(struct lobby_menu *menu, const struct key_event *key)
{
    const int count = menu->items.count;
    if (count)
        menu->selected_index =
            (menu->selected_index + count + key_get_dy(key)) % count;
}

bool lobby_menu_run(struct lobby_menu *menu)
{
    terminal_enable_mouse(false);
    while (!terminal_get_exit_signal()) {
        struct wait_request request = {.deadline = NO_DEADLINE};
        if (terminal_can_send_frame()) {
            draw_menu(menu, terminal_begin_frame());
            terminal_present_frame();
        } else {
            request.deadline = clock_get_us() + FRAME_RETRY_US;
        }
        struct key_event key;
        const enum terminal_event event = terminal_wait_event(&request, &key);
        if (event == TERMINAL_EVENT_EXIT)
            break;
        if (event == TERMINAL_EVENT_SUSPEND)
            terminal_suspend();
        if (event != TERMINAL_EVENT_KEY)
            continue;
        move_selection(menu, &key);
        if (!key_is_initial_press(&key))
            continue;
        if (key.code == 'q' || key.code == KEY_CODE_ESCAPE)
            return false;
        if (key.code == KEY_CODE_ENTER)
            return !menu->is_read_only && menu->items.count;
    }
    return false;
}
