#include "ui/render/terrain_view.h"

#include "ui/render/palette.h"
#include "world/fog.h"
#include "world/nests.h"

/* Squared radii of the inner light levels, in map cells. */
constexpr int NEAR_LIMIT = 12;
constexpr int MIDDLE_LIMIT = 42;

/* Tiles whose glyph is repeated across a wide cell. */
constexpr uint64_t REPEATED_TILES =
    BIT(TILE_WALL) | BIT(TILE_WATER) | BIT(TILE_LIVE) | BIT(TILE_RUBBLE) |
    BIT(TILE_HOLE) | BIT(TILE_EXIT) | BIT(TILE_SEALED_EXIT) |
    BIT(TILE_PORTCULLIS);

/* A cell of one column is twice as tall as wide, so dy has a higher weight.
 * That also changes fewer rows on each horizontal step. */
static enum light_level get_light_level(const struct world *world,
                                        const struct player *player,
                                        int cell_width, struct point position)
{
    if (!world->has_fog)
        return LIGHT_AMBIENT;
    if (!fog_is_visible(world, player, position))
        return LIGHT_REMEMBERED;
    const int dx = position.x - player->fov.origin.x;
    const int dy = position.y - player->fov.origin.y;
    const int distance = dx * dx + dy * dy * (cell_width == 1 ? 2 : 1);
    return distance <= NEAR_LIMIT     ? LIGHT_NEAR
           : distance <= MIDDLE_LIMIT ? LIGHT_MIDDLE
                                      : LIGHT_FAR;
}

/* Returns the color of the nest's species, if it has one. */
static struct color get_nest_color(const struct world *world,
                                   struct point position)
{
    const struct nest *nest = nests_find(world, position);
    return nest && nest->species < world->rules.species_count
               ? world->rules.species[nest->species].color
               : world->rules.tiles[TILE_NEST].color;
}

void terrain_view_draw(struct canvas *canvas, const struct camera *camera,
                       const struct level *level, const struct player *player)
{
    const struct world *world = &level->world;
    const struct grid *tiles = fog_get_tiles(world, player);
    const struct rect rect = camera_get_map_rect(camera, tiles);
    struct canvas_cell cache[TILE_MAX][LIGHT_LEVEL_COUNT] = {};
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            const struct point position = point_make(x, y);
            const int kind = grid_get_kind(tiles, position);
            if (kind == TILE_UNSEEN)
                continue;
            const enum light_level light =
                get_light_level(world, player, camera->cell_width, position);
            if (!cache[kind][light].glyph)
                cache[kind][light] = palette_get_tile_cell(level, kind, light);
            struct canvas_cell *cells =
                camera_get_cells(camera, canvas, position);
            for (int i = 0; i < camera->cell_width; i++) {
                cells[i] = cache[kind][light];
                if (i && !mask_has(REPEATED_TILES, kind))
                    cells[i].glyph = ' ';
            }
            if (kind == TILE_NEST)
                cells->style.color = get_nest_color(world, position);
            /* In monochrome, remembered floor is dimmed by dithering. */
            if (!canvas->color_count && light == LIGHT_REMEMBERED &&
                kind == TILE_FLOOR && (x + y) % 2)
                cells->glyph = ' ';
        }
}
