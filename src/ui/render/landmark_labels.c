#include "ui/render/landmark_labels.h"

#include "base/text.h"
#include "ui/render/palette.h"
#include "world/fog.h"
#include "world/mechanics/seals.h"

#include <limits.h>
#include <sys/param.h>

constexpr int LABEL_SIZE = 48;
constexpr int MAX_ROW_OFFSET = 4;
constexpr int FLOOR_COST = 4; /* of hiding one cell, where a wall costs 1 */

struct label {
    char text[LABEL_SIZE];
    struct color color;
    const struct grid *tiles; /* as known to the viewer */
    bool may_hide_floor;
    int max_row_offset;
};

/* Returns the cost of the known cells that `label` would hide from (`x`, `y`)
 * on, or INT_MAX if it must not hide one of them. */
static int get_overlap_cost(const struct canvas *canvas,
                            const struct camera *camera,
                            const struct label *label, int x, int y)
{
    int cost = 0;
    for (int i = 0, width = canvas_measure_text(label->text); i < width; i++) {
        const struct canvas_cell *cell = canvas_get_cell(canvas, x + i, y);
        const struct point position =
            camera_screen_to_map(camera, point_make(x + i, y));
        const int kind = grid_contains(label->tiles, position)
                             ? grid_get_kind(label->tiles, position)
                             : TILE_UNSEEN;
        if (!cell || y >= camera->height ||
            cell->style.background.palette_256 == COLOR_PANEL.palette_256)
            return INT_MAX;
        const bool is_bare_floor =
            cell->glyph == ' ' || cell->style.attributes & ATTRIBUTE_TEXTURE;
        if (kind != TILE_UNSEEN && kind != TILE_WALL &&
            !(label->may_hide_floor && is_bare_floor))
            return INT_MAX;
        cost += kind == TILE_UNSEEN ? 0 : kind == TILE_WALL ? 1 : FLOOR_COST;
    }
    return cost;
}

static void add_arrow(struct label *label, const struct camera *camera,
                      struct point position)
{
    const struct label plain = *label;
    const bool is_right = position.x >= camera->left + camera->width;
    snprintf(label->text, sizeof label->text, "%s%.40s%s",
             is_right                    ? ""
             : position.x < camera->left ? "<- "
             : position.y < camera->top  ? "^ "
                                         : "v ",
             plain.text, is_right ? " ->" : "");
}

/* Draws `label` inside the viewport, on the row near `position` where it hides
 * the least. */
static void draw_label(struct canvas *canvas, const struct camera *camera,
                       struct point position, const struct label *label)
{
    const int width = canvas_measure_text(label->text);
    const int x =
        MAX(0, MIN((position.x - camera->left) * camera->cell_width - width / 2,
                   camera->width * camera->cell_width - width));
    const int center_row =
        MAX(-1, MIN(position.y - camera->top, camera->height));
    int best_row = -1;
    int min_cost = INT_MAX;
    for (int i = 0; i < 2 * label->max_row_offset; i++) {
        const int row = center_row + (i % 2 ? 1 : -1) * (1 + i / 2);
        const int cost = get_overlap_cost(canvas, camera, label, x, row);
        if (cost < min_cost) {
            min_cost = cost;
            best_row = row;
        }
    }
    if (best_row >= 0)
        canvas_print(
            canvas, x, best_row,
            (struct text_style){label->color, ATTRIBUTE_BOLD, COLOR_PANEL},
            "%s", label->text);
}

static struct label make_label(const struct world *world,
                               const struct fixture *fixture, int kind)
{
    const enum theme theme = palette_get_exit_theme(world, fixture->position);
    struct label label = {.color = theme ? palette_get_theme_color(theme)
                                         : world->rules.tiles[kind].color};
    text_append(label.text, sizeof label.text, "%s",
                theme ? theme_names[theme]
                      : world->rules.tiles[kind].display_name);
    if (theme_is_selectable(theme))
        text_append(label.text, sizeof label.text, " (%s)",
                    quest_definitions[fixture->quest].name);
    return label;
}

void landmark_labels_draw(struct canvas *canvas, const struct camera *camera,
                          const struct world *world,
                          const struct player *player)
{
    const bool is_contested =
        has_living_rival(world) || get_due_defeat_count(world);
    bool is_shrine_labelled[UINT8_MAX + 1] = {}; /* by group */
    for (int i = 0; i < world->fixtures.count; i++) {
        const struct fixture *fixture = &world->fixtures.items[i];
        const int kind =
            grid_get_kind(fog_get_tiles(world, player), fixture->position);

        if (!mask_has(TILES_LANDMARK, kind) ||

            (kind == TILE_SHRINE && is_shrine_labelled[fixture->group]))
            continue;
        is_shrine_labelled[fixture->group] |= kind == TILE_SHRINE;
        const bool is_in_viewport = camera_contains(camera, fixture->position);
        /* A visible landmark without a theme is identified by its glyph. No
         * label may cover a siege or a fight with the rival. */
        if (is_in_viewport
                ? (is_contested && kind != TILE_SHRINE) ||
                      (!fixture->theme &&
                       fog_is_visible(world, player, fixture->position))
                : !world->has_fog)
            continue;
        struct label label = make_label(world, fixture, kind);
        label.tiles = fog_get_tiles(world, player);
        label.may_hide_floor = is_in_viewport || world->mechanics.is_map_known;
        label.max_row_offset = is_in_viewport ? 1 : MAX_ROW_OFFSET;
        if (!is_in_viewport)
            add_arrow(&label, camera, fixture->position);
        draw_label(canvas, camera, fixture->position, &label);
    }
}
