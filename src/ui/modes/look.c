#include "ui/modes/look.h"

#include "minds/aim.h"
#include "minds/rules/interpreter.h"
#include "minds/rules/syntax.h"
#include "ui/modes/common.h"
#include "ui/ui.h"
#include "view/actor_stance.h"
#include "world/fog.h"
#include "world/mechanics/trips.h"
#include "world/spirit.h"

constexpr int SHIFT_STEP_CELLS = 8;

static void describe_mind(const struct ui *ui, struct text_cursor *cursor,
                          const struct actor *actor)
{
    const struct ruleset *rules = &ui->level->world.rules;
    char aim_text[AIM_TEXT_SIZE];
    aim_describe(rules, &actor->memory, aim_text);
    text_cursor_print(cursor, STYLE_PLAIN, " Mind: ");
    text_cursor_print(cursor, STYLE_ACCENT, "%s",
                      ui_get_mind_name(ui, actor->mind));
    int rule_number;
    const struct rule *rule =
        interpreter_get_fired_rule(rules, actor, &rule_number);
    if (rule) {
        char rule_text[RULE_TEXT_SIZE];
        rule_format(rule_text, rule, (struct rule_scope){ui->registry, rules});
        text_cursor_print(cursor, STYLE_PLAIN, ", rule %d: %s", rule_number,
                          rule_text);
    }
    text_cursor_print(cursor, STYLE_PLAIN, "%s%s.", *aim_text ? "; it " : "",
                      aim_text);
    if (*ui->registry->notes[actor->mind])
        text_cursor_print(cursor, STYLE_PLAIN, " Note: %s",
                          ui->registry->notes[actor->mind]);
}

static void describe_actor(const struct ui *ui, struct text_cursor *cursor,
                           const struct actor *actor)
{
    static const char *const state_suffixes[STATE_COUNT] = {
        [STATE_NORMAL] = "",
        [STATE_DAZED] = ", dazed",
        [STATE_WINDUP] = ", about to strike"};
    const struct species *species = actor_get_species(&ui->level->world, actor);
    const struct world *world = &ui->level->world;
    const enum stance stance = stance_classify(world, ui_get_player(ui), actor);
    const bool is_player = world_is_player(world, actor);
    text_cursor_print(
        cursor, map_view_get_species_cell(&world->rules, actor->species).style,
        "%s", species->name);
    if (stance == STANCE_SELF)
        text_cursor_print(cursor, STYLE_PLAIN, " (you)");
    else if (actor->player_number)
        text_cursor_print(cursor, STYLE_PLAIN, " (%s%s)",
                          is_player ? "" : "ally of ",
                          actor_get_player(world, actor)->name);
    text_cursor_print(
        cursor, STYLE_PLAIN, " %d/%d%s%s%s.", actor->health,
        species->max_health, state_suffixes[actor->state],
        stance_is_hunter(world, ui_get_player(ui), actor) ? ", hunts you" : "",
        is_player || (player_get_body(world, ui_get_player(ui))
                          ? player_can_enter(world, ui_get_player(ui), actor)
                          : actor_can_be_entered(world, actor))
            ? ""
            : ", too strong to enter");
    describe_mind(ui, cursor, actor);
    const struct point goal = actor_get_goal(world, actor);
    if (point_is_valid(goal))
        text_cursor_print(cursor, STYLE_PLAIN, " Goal: %d,%d.", goal.x, goal.y);
    text_cursor_end_line(cursor);
    text_cursor_print(cursor, STYLE_PLAIN, "It %s. ACT %s.",
                      species->description, species->act.description);
}

static void describe_tile(const struct ui *ui, struct text_cursor *cursor)
{
    const struct world *world = &ui->level->world;
    const int kind =
        grid_get_kind(fog_get_tiles(world, ui_get_player(ui)), ui->cursor);
    const bool is_remembered =
        kind != TILE_UNSEEN &&
        !fog_is_visible(world, ui_get_player(ui), ui->cursor);
    text_cursor_print(
        cursor,
        (struct text_style){world->rules.tiles[kind].color, ATTRIBUTE_BOLD, {}},
        "%s", world->rules.tiles[kind].name);
    text_cursor_print(cursor, STYLE_PLAIN, "%s: %s.",
                      is_remembered ? " (remembered)" : "",
                      world->rules.tiles[kind].description);
    if (!level_is_dungeon(ui->level))
        text_cursor_print(cursor, STYLE_DIM, " At %d,%d.", ui->cursor.x,
                          ui->cursor.y);
}

void look_draw_caption(const struct ui *ui, struct text_cursor *cursor)
{
    const struct world *world = &ui->level->world;
    const struct actor *actor =
        fog_get_actor_at(world, ui_get_player(ui), ui->cursor);
    if (actor)
        describe_actor(ui, cursor, actor);
    else
        describe_tile(ui, cursor);
}

static void move_cursor(struct ui *ui, const struct key_event *key)
{
    for (int remaining_steps = key_is_shifted(key) ? SHIFT_STEP_CELLS : 1;
         remaining_steps; remaining_steps--) {
        const struct point next = point_step(ui->cursor, key_get_heading(key));
        if (grid_contains(&ui->level->world.tiles, next))
            ui->cursor = next;
    }
}

/* Moves the cursor to the next visible actor, in row-major order. */
static void select_next_actor(struct ui *ui, const struct key_event *)
{
    const struct world *world = &ui->level->world;
    const struct camera *camera = &ui->camera;
    const int cell_count = camera->width * camera->height;
    const int start_index = camera_contains(camera, ui->cursor)
                                ? (ui->cursor.y - camera->top) * camera->width +
                                      ui->cursor.x - camera->left
                                : 0;
    for (int i = 1; i <= cell_count; i++) {
        const int cell_index = (start_index + i) % cell_count;
        const struct point position =
            point_make(camera->left + cell_index % camera->width,
                       camera->top + cell_index / camera->width);
        if (grid_contains(&world->tiles, position) &&
            fog_get_actor_at(world, ui_get_player(ui), position)) {
            ui->cursor = position;
            return;
        }
    }
}

void look_move_cursor_to_mouse(struct ui *ui, const struct key_event *key)
{
    const struct point position =
        camera_screen_to_map(&ui->camera, key->position);
    if (camera_contains(&ui->camera, position) &&
        grid_contains(&ui->level->world.tiles, position))
        ui->cursor = position;
}

/* clang-format off */
static const struct key_binding look_bindings[] = {
    {{KEY_CODE_DIRECTION}, "arrows", "move the cursor; Shift: far", move_cursor,
     .hint = "point"},
    {{KEY_CODE_TAB}, "Tab", "to the next creature", select_next_actor,
     .hint = "next"},
    {{KEY_CODE_CLICK, KEY_CODE_DRAG}, .handler = look_move_cursor_to_mouse},
    {{KEY_CODE_ESCAPE, 'x'}, "Esc", "stop looking", ui_pop_mode,
     .hint = "close"},
};
/* clang-format on */

const struct mode look_mode = {MODE_BINDINGS(look_bindings),
                               .parent = &common_mode, .has_cursor = true,
                               .draw_caption = look_draw_caption};
