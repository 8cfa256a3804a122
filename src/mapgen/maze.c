#include "mapgen/maze.h"

#include "base/alloc.h"
#include "base/random.h"

#include <assert.h>

/* Returns a random heading from the node at from to an unvisited adjacent node,
 * or HEADING_NONE. Nodes are the cells with two odd coordinates. */
static int choose_heading(const struct grid *tiles, struct point from,
                          struct random *random)
{
    int headings[HEADING_COUNT];
    int count = 0;
    for (int heading = 0; heading < HEADING_COUNT; heading += 2) {
        const struct point to = point_step(point_step(from, heading), heading);
        if (grid_contains(tiles, point_step(to, heading)) &&
            grid_get_kind(tiles, to) == TILE_WALL)
            headings[count++] = heading;
    }
    return count ? headings[random_get_below(random, count)] : HEADING_NONE;
}

static struct point carve_step(struct grid *tiles, struct point from,
                               int heading)
{
    const struct point to = point_step(from, heading);
    tiles->cells[grid_get_cell(tiles, to)] = TILE_FLOOR;
    return to;
}

/* Depth-first search with an explicit stack (recursive backtracker). */
struct maze maze_generate(int width, int height, uint64_t seed)
{
    assert(width >= MAZE_MIN_SIDE && height >= MAZE_MIN_SIDE);
    struct maze maze = {.start = point_make(1, 1)};
    struct random random = {random_mix(seed)};
    VECTOR(struct point) stack = {};
    struct point farthest = maze.start;
    int max_depth = 0;
    grid_init(&maze.tiles, width, height, TILE_WALL, TILE_WALL);
    VECTOR_PUSH(stack) = carve_step(&maze.tiles, maze.start, HEADING_NONE);
    while (stack.count) {
        const struct point node = stack.items[stack.count - 1];
        const int heading = choose_heading(&maze.tiles, node, &random);
        if (stack.count > max_depth) {
            max_depth = stack.count;
            farthest = node;
        }
        if (heading == HEADING_NONE)
            stack.count--;
        else
            VECTOR_PUSH(stack) = carve_step(
                &maze.tiles, carve_step(&maze.tiles, node, heading), heading);
    }
    free(stack.items);
    maze.tiles.cells[grid_get_cell(&maze.tiles, farthest)] = TILE_EXIT;
    return maze;
}
