#include "ui/sandbox/overlay.h"

#include "ui/sandbox/editor.h"
#include "ui/sandbox/overview.h"
#include "ui/sandbox/population_graph.h"
#include "ui/sandbox/sandbox.h"

static void rewind_one_tick(struct ui *ui, const struct key_event *)
{
    sandbox_request_rewind(ui, -1);
}

static void rewind_one_second(struct ui *ui, const struct key_event *)
{
    sandbox_request_rewind(ui, -TICKS_PER_SECOND);
}

static void advance_one_second(struct ui *ui, const struct key_event *)
{
    sandbox_request_rewind(ui, TICKS_PER_SECOND);
}

static int get_rewound_ticks(const struct ui *ui)
{
    return rewind_get_redo_ticks(&ui_get_sandbox(ui)->rewind,
                                 ui_get_const_session(ui)->game);
}

static void format_forward_hint(const struct ui *ui, char text[KEY_HINT_SIZE])
{
    if (get_rewound_ticks(ui) >= 0)
        snprintf(text, KEY_HINT_SIZE, "forward");
}

static void draw_overlay(struct ui *ui, struct canvas *canvas)
{
    const int rewound_ticks = get_rewound_ticks(ui);
    population_graph_draw(ui, canvas);
    if (rewound_ticks > 0)
        canvas_print(
            canvas, 0, 0, STYLE_REVERSE, " Rewound %.2f s, to tick %d ",
            (double)rewound_ticks / TICKS_PER_SECOND, ui->level->world.tick);
    if (rewound_ticks == 0)
        canvas_print(canvas, 0, 0, STYLE_REVERSE, " Edits undone ");
}

static void toggle_graph(struct ui *ui, const struct key_event *)
{
    ui_get_sandbox(ui)->is_graph_visible =
        !ui_get_sandbox(ui)->is_graph_visible;
}

static bool is_following(const struct ui *ui)
{
    return ui->followed_id != 0;
}

static void stop_following(struct ui *ui, const struct key_event *)
{
    ui->followed_id = 0;
}

/* clang-format off */
static const struct key_binding sandbox_bindings[] = {
    {{'x'}, "x", "look, take over, edit", editor_open, .hint = "look/edit"},
    {{'f'}, "f", "stop following", stop_following, .is_enabled = is_following,
     .hint = "unfollow"},
    {{'<'}, "<", "rewind a second", rewind_one_second, .hint = "rewind"},
    {{','}, ",", "rewind a tick, or undo edits", .handler = rewind_one_tick},
    {{'>'}, ">", "undo a second of rewinding", advance_one_second,
     .format_hint = format_forward_hint},
    {{'g'}, "g", "graph of each species", toggle_graph, .hint = "graph"},
    {{'z'}, "z", "zoom out to the whole map", overview_open, .hint = "zoom"},
};
/* clang-format on */

const struct mode sandbox_mode = {
    MODE_BINDINGS(sandbox_bindings), .draw = draw_overlay,
    .get_panel_height = population_graph_update_height};
