/* Benchmarks field of view and distance fields against libtcod, on each map in
 * argv. Each output line has the benchmark name and the microseconds per call
 * for bodyhop and for libtcod. */
#include "grid/distance_field.h"
#include "mapfile/load.h"

#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <stdio.h>
#include <time.h>

constexpr int ORIGIN_COUNT = 256;
constexpr int FOV_ITERATIONS = 40;
constexpr int SOURCE_COUNT = 12;
constexpr int TRIAL_COUNT = 5;

struct benchmark {
    const struct world *world;
    struct point origins[ORIGIN_COUNT];
    int radius;
    TCOD_Map *cropped_maps[ORIGIN_COUNT];
    TCOD_dijkstra_t dijkstra;
    struct distance_field field;
};

/* Returns the number of calls made. */
typedef int benchmark_function(struct benchmark *benchmark);

static int run_bodyhop_fov(struct benchmark *benchmark)
{
    struct fov fov;
    for (int i = 0; i < ORIGIN_COUNT * FOV_ITERATIONS; i++)
        fov_compute(&fov, &benchmark->world->transparency,
                    benchmark->origins[i % ORIGIN_COUNT], benchmark->radius);
    return ORIGIN_COUNT * FOV_ITERATIONS;
}

static int run_libtcod_fov(struct benchmark *benchmark)
{
    for (int i = 0; i < ORIGIN_COUNT * FOV_ITERATIONS; i++)
        if (TCOD_map_compute_fov(benchmark->cropped_maps[i % ORIGIN_COUNT],
                                 benchmark->radius, benchmark->radius,
                                 benchmark->radius, true, FOV_SHADOW))
            exit(EXIT_FAILURE);
    return ORIGIN_COUNT * FOV_ITERATIONS;
}

static int run_bodyhop_dijkstra(struct benchmark *benchmark)
{
    const struct grid *tiles = &benchmark->world->tiles;
    const int32_t *cells;
    for (int i = 0; i < SOURCE_COUNT; i++) {
        distance_field_start(&benchmark->field, tiles,
                             species_get_movement_mask(&builtin_species[HUMAN]),
                             0, grid_get_cell(tiles, benchmark->origins[i]));
        while (distance_field_expand(&benchmark->field, &cells) >= 0)
            continue;
    }
    return SOURCE_COUNT;
}

static int run_libtcod_dijkstra(struct benchmark *benchmark)
{
    for (int i = 0; i < SOURCE_COUNT; i++)
        TCOD_dijkstra_compute(benchmark->dijkstra, benchmark->origins[i].x,
                              benchmark->origins[i].y);
    return SOURCE_COUNT;
}

/* Alternates run_bodyhop and run_libtcod, and prints the minimum time of
 * each. */
static void compare_timings(const char *name, struct benchmark *benchmark,
                            benchmark_function *run_bodyhop,
                            benchmark_function *run_libtcod)
{
    double min_us[2] = {1e9, 1e9};
    for (int i = 0; i < 2 * TRIAL_COUNT; i++) {
        const clock_t start = clock();
        const int call_count = (i % 2 ? run_libtcod : run_bodyhop)(benchmark);
        const double us_per_call =
            1e6 * (double)(clock() - start) / CLOCKS_PER_SEC / call_count;
        if (us_per_call < min_us[i % 2])
            min_us[i % 2] = us_per_call;
    }
    printf("%s %g %g\n", name, min_us[0], min_us[1]);
}

static TCOD_Map *create_cropped_map(const struct grid *tiles,
                                    struct point corner, int width, int height)
{
    TCOD_Map *map = TCOD_map_new(width, height);
    for (int i = 0; i < width * height; i++) {
        const struct point position =
            point_make(corner.x + i % width, corner.y + i / width);
        const int kind = grid_contains(tiles, position)
                             ? grid_get_kind(tiles, position)
                             : TILE_WALL;
        TCOD_map_set_properties(map, i % width, i / width, kind != TILE_WALL,
                                kind == TILE_FLOOR);
    }
    return map;
}

/* libtcod receives pre-cropped maps, because each call clears its whole map. */
static void compare_fov(const char *name, struct benchmark *benchmark,
                        int radius)
{
    benchmark->radius = radius;
    for (int i = 0; i < ORIGIN_COUNT; i++)
        benchmark->cropped_maps[i] =
            create_cropped_map(&benchmark->world->tiles,
                               point_make(benchmark->origins[i].x - radius,
                                          benchmark->origins[i].y - radius),
                               2 * radius + 1, 2 * radius + 1);
    compare_timings(name, benchmark, run_bodyhop_fov, run_libtcod_fov);
    for (int i = 0; i < ORIGIN_COUNT; i++)
        TCOD_map_delete(benchmark->cropped_maps[i]);
}

static void run_comparisons(const struct world *world)
{
    const struct grid *tiles = &world->tiles;
    struct benchmark benchmark = {.world = world};
    struct random random = {1};
    for (int i = 0; i < ORIGIN_COUNT;) {
        const int cell =
            random_get_below(&random, (int)grid_get_cell_count(tiles));
        if (tiles->cells[cell] == TILE_FLOOR)
            benchmark.origins[i++] = grid_get_position(tiles, cell);
    }
    compare_fov("sight-8", &benchmark, 8);
    compare_fov("sight-20", &benchmark, 20);
    TCOD_Map *map = create_cropped_map(tiles, point_make(0, 0), tiles->width,
                                       tiles->height);
    benchmark.dijkstra = TCOD_dijkstra_new(map, 1.41421356F);
    compare_timings("field", &benchmark, run_bodyhop_dijkstra,
                    run_libtcod_dijkstra);
    TCOD_dijkstra_delete(benchmark.dijkstra);
    TCOD_map_delete(map);
    distance_field_free(&benchmark.field);
}

int main(int argc, char **argv)
{
    struct mind_registry registry;
    registry_init(&registry);
    for (int i = 1; i < argc; i++) {
        struct source source;
        struct level level;
        struct error error;
        const struct load_request request = {.source = &source,
                                             .registry = &registry};
        if (!source_open(&source, argv[i], &error) ||
            !load_level(&level, nullptr, &request, &error)) {
            fprintf(stderr, "%s\n", error.message);
            return EXIT_FAILURE;
        }
        run_comparisons(&level.world);
        level_free(&level);
        source_free(&source);
    }
    return EXIT_SUCCESS;
}
