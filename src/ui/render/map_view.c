#include "ui/render/map_view.h"

#include "ui/auto_aim.h"
#include "ui/render/landmark_labels.h"
#include "ui/render/palette.h"
#include "ui/render/stance.h"
#include "ui/render/terrain_view.h"
#include "view/attack_area.h"
#include "world/fog.h"
#include "world/mechanics/allies.h"
#include "world/mechanics/flood.h"

constexpr struct text_style BOLT_STYLE = {{231, 7}, ATTRIBUTE_BOLD, {166, 1}};
constexpr struct text_style CURSOR_STYLE = {{231, 7}, ATTRIBUTE_REVERSE, {}};
constexpr struct text_style INVERSE_CURSOR_STYLE = {
    {231, 7}, ATTRIBUTE_BOLD, {127, 5}};

struct canvas_cell map_view_get_species_cell(const struct ruleset *rules,
                                             int species)
{
    return (struct canvas_cell){
        .glyph = rules->species[species].glyph,
        .style = {rules->species[species].color, ATTRIBUTE_BOLD, {}}};
}

/* Draws cell at position, followed by filler in a wide cell. A zero background
 * keeps that of the terrain. */
static void set_map_cell(struct canvas *canvas, const struct camera *camera,
                         struct point position, struct canvas_cell cell,
                         wchar_t filler)
{
    for (int i = 0; camera_contains(camera, position) && i < camera->cell_width;
         i++, cell.glyph = filler)
        canvas_overlay_cell(
            canvas, (position.x - camera->left) * camera->cell_width + i,
            position.y - camera->top, cell);
}

void map_view_apply_cursor(struct canvas_cell *cell)
{
    cell->style = cell->style.attributes & ATTRIBUTE_REVERSE
                      ? INVERSE_CURSOR_STYLE
                      : CURSOR_STYLE;
}

void map_view_draw_cursor(struct canvas *canvas, const struct camera *camera,
                          struct point position)
{
    struct canvas_cell *cells = camera_get_cells(camera, canvas, position);
    if (cells && !cells->glyph) /* the right half of a wide character */
        set_map_cell(canvas, camera, position,
                     (struct canvas_cell){.glyph = ' '}, ' ');
    for (int i = 0; cells && i < camera->cell_width; i++)
        map_view_apply_cursor(&cells[i]);
}

/* Returns true if the cell at position shows only a fill pattern, which a
 * marker may replace. */
static bool is_texture(const struct canvas *canvas, const struct camera *camera,
                       struct point position)
{
    const struct canvas_cell *cell = camera_get_cells(camera, canvas, position);
    return cell && cell->style.attributes & ATTRIBUTE_TEXTURE;
}

static void draw_route(struct canvas *canvas, const struct map_view *view)
{
    for (int i = 0; i < view->route_length; i++)
        if (is_texture(canvas, view->camera, view->route[i]))
            set_map_cell(canvas, view->camera, view->route[i], ROUTE_CELL, ' ');
}

static void draw_labels(struct canvas *canvas, const struct map_view *view)
{
    const struct level *level = view->level;
    const struct camera *camera = view->camera;
    for (int i = 0; i < level->annotations.count; i++) {
        const struct annotation *annotation = &level->annotations.items[i];
        const int row = annotation->position.y - camera->top;
        const int column =
            (annotation->position.x - camera->left) * camera->cell_width;
        if (annotation->kind == ANNOTATION_LABEL && row >= 0 &&
            row < camera->height &&
            grid_contains(&level->world.tiles, annotation->position) &&
            grid_get_kind(fog_get_tiles(&level->world, view->player),
                          annotation->position) != TILE_UNSEEN)
            canvas_print(
                canvas, column, row,
                (struct text_style){STYLE_ACCENT.color, 0, COLOR_PANEL}, "%s",
                annotation->text);
    }
}

static wchar_t get_line_glyph(int heading)
{
    return "-/|\\"[heading % 4];
}

/* Draws the path that the aimed ACT of body would take on the next tick. */
static void draw_aim_line(struct canvas *canvas, const struct map_view *view,
                          const struct actor *body)
{
    const struct world *world = &view->level->world;
    const struct act *act = &actor_get_species(world, body)->act;
    if (!act->is_aimed || body->state == STATE_WINDUP)
        return;
    const int target_heading = auto_aim_find_heading(world, body);
    const int heading =
        target_heading == HEADING_NONE ? body->facing : target_heading;
    struct canvas_cell cell = AIM_CELL;
    struct point position = body->position;
    cell.glyph = get_line_glyph(heading);
    for (int i = 0;
         i < act->range &&
         can_reach_adjacent(&world->rules, &world->tiles, position, heading);
         i++) {
        position = point_step(position, heading);
        if (!fog_is_visible(world, view->player, position) ||
            world_get_actor_at(world, position))
            break;
        if (is_texture(canvas, view->camera, position))
            set_map_cell(canvas, view->camera, position, cell, ' ');
    }
}

/* A badge is the second column of a wide cell. Otherwise it goes above or below
 * the actor, and only if the style alone does not show the state. */
static void draw_actor(struct canvas *canvas, const struct map_view *view,
                       const struct actor *actor)
{
    const struct world *world = &view->level->world;
    const struct camera *camera = view->camera;
    const enum stance stance = stance_classify(world, view->player, actor);
    const enum stance badge_stance =
        actor->state == STATE_DAZED ? STANCE_DAZED
        : camera->cell_width > 1 && stance == STANCE_MARKED &&
                stance_is_hunter(world, view->player, actor)
            ? STANCE_HUNTER
            : stance;
    const char badge = stance_appearances[badge_stance].badge;
    struct canvas_cell cell =
        stance_get_cell(&world->rules, actor->species, stance);
    if (canvas->color_count && stance == STANCE_NEUTRAL)
        cell.style.attributes |= ATTRIBUTE_BOLD;
    set_map_cell(canvas, camera, actor->position, cell, badge ? badge : ' ');

    const bool is_shown_by_style =
        badge_stance == stance &&
        (canvas->color_count ||
         cell.style.attributes & (ATTRIBUTE_BOLD | ATTRIBUTE_REVERSE));
    if (!badge || camera->cell_width > 1 || is_shown_by_style)
        return;
    struct point position = point_step(actor->position, NORTH);
    if (!is_texture(canvas, camera, position))
        position = point_step(actor->position, SOUTH);
    if (is_texture(canvas, camera, position))
        set_map_cell(canvas, camera, position,
                     (struct canvas_cell){.glyph = badge, .style = STYLE_BOLD},
                     ' ');
}

static void draw_danger_marker(struct canvas *canvas,
                               const struct map_view *view,
                               struct point position, bool is_own_attack)
{
    const struct world *world = &view->level->world;
    struct canvas_cell *cells =
        camera_get_cells(view->camera, canvas, position);
    struct canvas_cell marker = DANGER_CELL;
    if (!cells || !fog_is_visible(world, view->player, position))
        return;
    const struct actor *occupant = world_get_actor_at(world, position);
    /* Another player keeps its style, which tells it from the viewer's body. */
    if (world_is_player(world, occupant) &&
        occupant != player_get_body(world, view->player))
        return;
    if (is_own_attack)
        marker.style = style_add_attributes(AIM_CELL.style, ATTRIBUTE_BOLD);
    if (mask_has(TILES_LANDMARK, grid_get_kind(&world->tiles, position)))
        marker.glyph = cells->glyph;
    if (occupant) {
        marker.glyph = cells->glyph;
        marker.style = (struct text_style){is_own_attack ? AIM_CELL.style.color
                                                         : STYLE_ALERT.color,
                                           ATTRIBUTE_BOLD | ATTRIBUTE_REVERSE,
                                           {}};
    }
    set_map_cell(canvas, view->camera, position, marker, occupant ? '!' : ' ');
}

/* Marks the cells that actor's pending attack will hit. */
static void draw_attack_area(struct canvas *canvas, const struct map_view *view,
                             const struct actor *actor)
{
    const struct world *world = &view->level->world;
    struct point cells[ATTACK_AREA_MAX_CELLS];
    for (int i = 0, count = attack_area_get_cells(world, actor, cells);
         i < count; i++)
        draw_danger_marker(canvas, view, cells[i],
                           actor == player_get_body(world, view->player));
}

/* Marks the known cells that the flood covers next, whether in view or not. */
static void draw_flood_front(struct canvas *canvas, const struct map_view *view)
{
    const struct world *world = &view->level->world;
    const struct grid *tiles = fog_get_tiles(world, view->player);
    const struct canvas_cell cell = {
        .glyph = world->rules.tiles[world->mechanics.flood_tile].glyph,
        .style = style_add_attributes(STYLE_ALERT,
                                      ATTRIBUTE_BOLD | ATTRIBUTE_REVERSE)};
    struct point position = point_make(world->flood_column, 0);
    for (; !flood_get_lead(world, position) && position.y < tiles->height;
         position.y++)
        if (!mask_has(FLOOD_SPARED_TILES | BIT(TILE_UNSEEN),
                      grid_get_kind(tiles, position)))
            set_map_cell(canvas, view->camera, position, cell, cell.glyph);
}

/* Iterates over the viewport, so the cost is independent of the actor count. */
static void draw_actors(struct canvas *canvas, const struct map_view *view)
{
    const struct world *world = &view->level->world;
    const struct rect rect = camera_get_map_rect(view->camera, &world->tiles);
    VECTOR(const struct actor *) windup_actors = {};
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            const struct actor *actor =
                world_get_actor_at(world, point_make(x, y));
            if (!actor || !fog_is_visible(world, view->player, actor->position))
                continue;
            draw_actor(canvas, view, actor);
            /* The attack of an ally is harmless. */
            if (actor->state == STATE_WINDUP &&
                !(actor_is_ally(world, actor) &&
                  players_are_friends(world, actor->player_number,
                                      player_get_number(world, view->player))))
                VECTOR_PUSH(windup_actors) = actor;
        }
    for (int i = 0; i < windup_actors.count; i++)
        draw_attack_area(canvas, view, windup_actors.items[i]);
    free(windup_actors.items);
}

static void draw_bolts(struct canvas *canvas, const struct map_view *view)
{
    const struct world *world = &view->level->world;
    for (int i = 0; i < world->bolts.count; i++) {
        const struct bolt *bolt = &world->bolts.items[i];
        if (fog_is_visible(world, view->player, bolt->position) &&
            !world_get_actor_at(world, bolt->position))
            set_map_cell(
                canvas, view->camera, bolt->position,
                (struct canvas_cell){.glyph = get_line_glyph(bolt->heading),
                                     .style = BOLT_STYLE},
                ' ');
    }
}

void map_view_draw(struct canvas *canvas, const struct map_view *view)
{
    const struct actor *body =
        player_get_body(&view->level->world, view->player);
    terrain_view_draw(canvas, view->camera, view->level, view->player);
    draw_route(canvas, view);
    draw_flood_front(canvas, view);
    if (body && view->shows_aim)
        draw_aim_line(canvas, view, body);
    draw_labels(canvas, view);
    draw_actors(canvas, view);
    landmark_labels_draw(canvas, view->camera, &view->level->world,
                         view->player);
    draw_bolts(canvas, view);
}
