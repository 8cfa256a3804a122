/* Tests of field of view, distance fields and the spatial index against
 * brute-force references. */
#include "base/random.h"
#include "grid/distance_field.h"
#include "grid/flood_fill.h"
#include "grid/fov.h"
#include "grid/local_search.h"
#include "grid/spatial_index.h"
#include "support/test.h"

enum { KIND_FLOOR, KIND_WALL, KIND_LEAPABLE, WIDTH = 75, HEIGHT = 23 };

static struct point get_random_position(struct random *random)
{
    const int x = random_get_below(random, WIDTH);
    return point_make(x, random_get_below(random, HEIGHT));
}

static void make_random_grid(struct grid *grid, struct random *random,
                             int max_kind)
{
    grid_init(grid, WIDTH, HEIGHT, KIND_FLOOR, KIND_WALL);
    for (int i = random_get_below(random, WIDTH * HEIGHT / 2); i > 0; i--) {
        const int cell = grid_get_cell(grid, get_random_position(random));
        grid->cells[cell] =
            (uint8_t)random_get_between(random, KIND_WALL, max_kind);
    }
}

static void test_unobstructed_fov_is_a_disc(void **)
{
    struct grid grid;
    struct transparency_map transparency;
    struct fov fov;
    grid_init(&grid, WIDTH, WIDTH, KIND_FLOOR, KIND_WALL);
    transparency_map_init(&transparency, &grid, BIT(KIND_WALL));
    const struct point origin = {37, 37};
    for (int radius = 1; radius <= FOV_MAX_RADIUS; radius++) {
        fov_compute(&fov, &transparency, origin, radius);
        for (int i = 0; i < WIDTH * WIDTH; i++) {
            const struct point position = point_make(i % WIDTH, i / WIDTH);
            assert_int_equal(fov_contains(&fov, position),
                             point_is_within(origin, position, radius));
        }
    }
    transparency_map_set(&transparency, point_make(39, 37), false);
    fov_compute(&fov, &transparency, origin, 8);
    assert_true(fov_contains(&fov, point_make(39, 37)));
    assert_false(fov_contains(&fov, point_make(42, 37)));
    assert_true(fov_contains(&fov, point_make(42, 40)));
    transparency_map_free(&transparency);
    grid_free(&grid);
}

static void assert_fov_symmetry(const struct grid *grid,
                                const struct transparency_map *transparency,
                                struct point origin)
{
    struct fov fov;
    struct fov reverse_fov;
    fov_compute(&fov, transparency, origin, 20);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const struct point position = point_make(i % WIDTH, i / WIDTH);
        if (grid_get_kind(grid, position) == KIND_WALL ||
            !point_is_within(origin, position, 20))
            continue;
        const bool has_line =
            has_line_of_sight(grid, BIT(KIND_WALL), origin, position);
        fov_compute(&reverse_fov, transparency, position, 20);
        assert_int_equal(fov_contains(&fov, position),
                         fov_contains(&reverse_fov, origin));
        assert_int_equal(has_line, has_line_of_sight(grid, BIT(KIND_WALL),
                                                     position, origin));
        assert_true(!has_line || fov_contains(&fov, position));
        if (point_is_aligned(origin, position))
            assert_int_equal(has_line, fov_contains(&fov, position));
    }
}

static void test_fov_is_symmetric(void **)
{
    struct random random = {1};
    for (int iteration = 0; iteration < 300; iteration++) {
        struct grid grid;
        struct transparency_map transparency;
        const struct point origin = get_random_position(&random);
        make_random_grid(&grid, &random, KIND_WALL);
        grid.cells[grid_get_cell(&grid, origin)] = KIND_FLOOR;
        transparency_map_init(&transparency, &grid, BIT(KIND_WALL));
        assert_fov_symmetry(&grid, &transparency, origin);
        transparency_map_free(&transparency);
        grid_free(&grid);
    }
}

static void assert_rows_match_fov(const struct fov *actual,
                                  const struct fov *expected)
{
    uint64_t rows[FOV_ROW_COUNT];
    fov_get_rows(actual, rows);
    for (int dy = -expected->radius; dy <= expected->radius; dy++)
        for (int dx = -FOV_CENTER; dx < FOV_CENTER; dx++)
            assert_int_equal(
                mask_has(rows[FOV_CENTER + dy], FOV_CENTER + dx),
                fov_contains(expected, point_make(expected->origin.x + dx,
                                                  expected->origin.y + dy)));
}

static void test_fov_update_detects_transparency_changes(void **)
{
    struct random random = {2};
    struct grid grid;
    struct transparency_map edited;
    struct fov actual = {};
    const struct point origin = {WIDTH / 2, HEIGHT / 2};
    make_random_grid(&grid, &random, KIND_WALL);
    transparency_map_init(&edited, &grid, BIT(KIND_WALL));
    for (int iteration = 0; iteration < 200; iteration++) {
        const struct point position = get_random_position(&random);
        struct transparency_map rebuilt;
        struct fov expected;
        grid.cells[grid_get_cell(&grid, position)] = KIND_FLOOR;
        transparency_map_set(&edited, position, true);
        transparency_map_init(&rebuilt, &grid, BIT(KIND_WALL));
        assert_int_equal(edited.fingerprint, rebuilt.fingerprint);
        fov_update(&actual, &edited, origin, FOV_MAX_RADIUS);
        fov_compute(&expected, &rebuilt, origin, FOV_MAX_RADIUS);
        assert_rows_match_fov(&actual, &expected);
        transparency_map_free(&rebuilt);
    }
    transparency_map_free(&edited);
    grid_free(&grid);
}

static bool relax_edge(uint32_t *distance, uint32_t from, int length)
{
    const bool is_shorter = from + (uint32_t)length < *distance;
    if (is_shorter)
        *distance = from + (uint32_t)length;
    return is_shorter;
}

/* Bellman-Ford: relaxes every edge until no distance changes. */
static void compute_reference_distances(const struct grid *grid,
                                        struct movement_mask movement,
                                        uint32_t *expected)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int cell = 0; cell < (int)grid_get_cell_count(grid); cell++) {
            for (int heading = 0;
                 expected[cell] != DISTANCE_UNREACHABLE && heading < 8;
                 heading++) {
                const int offset = grid->offsets[heading];
                if (grid_can_step(grid, movement.passable, cell, heading))
                    has_changed |=
                        relax_edge(&expected[cell + offset], expected[cell],
                                   heading_get_length(heading));
                if (grid_can_leap(grid, movement, cell, heading))
                    has_changed |=
                        relax_edge(&expected[cell + 2 * offset], expected[cell],
                                   2 * heading_get_length(heading));
            }
        }
    }
}

static void test_reused_field_finds_shortest_distances(void **)
{
    struct random random = {2};
    struct distance_field field = {};
    for (int iteration = 0; iteration < 60; iteration++) {
        const struct movement_mask movement = {
            BIT(KIND_FLOOR),
            iteration % 2 ? BIT(KIND_FLOOR) | BIT(KIND_LEAPABLE) : 0};
        struct grid grid;
        uint32_t expected[(WIDTH + 2) * (HEIGHT + 2)];
        make_random_grid(&grid, &random, KIND_LEAPABLE);
        const int source = grid_get_cell(&grid, get_random_position(&random));
        grid.cells[source] = KIND_FLOOR;
        for (int cell = 0; cell < COUNT_OF(expected); cell++)
            expected[cell] = cell == source ? 0 : DISTANCE_UNREACHABLE;
        compute_reference_distances(&grid, movement, expected);
        distance_field_start(&field, &grid, movement, 0, source);
        for (int cell = 0; cell < COUNT_OF(expected); cell++) {
            const uint32_t limit = iteration % 3 ? DISTANCE_UNREACHABLE : 1000;
            assert_int_equal(distance_field_get(&field, cell, limit),
                             expected[cell] < limit ? expected[cell]
                                                    : DISTANCE_UNREACHABLE);
        }
        grid_free(&grid);
    }
    distance_field_free(&field);
}

/* `index` holds each cell of `grid` in the layer of its kind. */
static void assert_window_matches_grid(const struct spatial_index *index,
                                       const struct grid *grid,
                                       struct point center, int layer)
{
    constexpr int RADIUS = SPATIAL_INDEX_WINDOW_RADIUS;
    uint64_t expected = 0;
    for (int row = 0; row <= 2 * RADIUS; row++)
        for (int column = 0; column <= 2 * RADIUS; column++) {
            const struct point position =
                point_make(center.x - RADIUS + column, center.y - RADIUS + row);
            if (grid_contains(grid, position) &&
                grid_get_kind(grid, position) == layer)
                expected |= BIT(8 * row + column);
        }
    assert_int_equal(spatial_index_get_window(index, layer, center), expected);
}

static void test_spatial_query_matches_linear_scan(void **)
{
    struct random random = {3};
    struct grid grid;
    struct spatial_index spatial_index;
    make_random_grid(&grid, &random, KIND_LEAPABLE);
    spatial_index_init(&spatial_index, &grid, KIND_LEAPABLE + 1);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const struct point position = point_make(i % WIDTH, i / WIDTH);
        spatial_index_add(&spatial_index, grid_get_kind(&grid, position),
                          position);
    }
    for (int iteration = 0; iteration < 3000; iteration++) {
        const struct point center = get_random_position(&random);
        const int radius = iteration % (SPATIAL_INDEX_MAX_RADIUS + 1);
        const uint64_t layers = (uint32_t)random_get_below(&random, 8);
        struct point nearby[SPATIAL_INDEX_MAX_RESULTS];
        int count =
            spatial_index_query(&spatial_index, layers, center, radius, nearby);
        for (int i = 0; i < count; i++) {
            assert_in_range(chebyshev_distance(center, nearby[i]), 0, radius);
            assert_true(mask_has(layers, grid_get_kind(&grid, nearby[i])));
        }
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const struct point position = point_make(i % WIDTH, i / WIDTH);
            count -= chebyshev_distance(center, position) <= radius &&
                     mask_has(layers, grid_get_kind(&grid, position));
        }
        assert_int_equal(count, 0);
        assert_window_matches_grid(&spatial_index, &grid, center,
                                   iteration % (KIND_LEAPABLE + 1));
    }
    spatial_index_free(&spatial_index);
    grid_free(&grid);
}

/* Extends `is_reached` to all connected floor cells, by repeated scanning. */
static int compute_reference_component(const struct grid *grid,
                                       int heading_step, bool *is_reached)
{
    int count = 1;
    for (int previous_count = 0; count != previous_count;) {
        previous_count = count;
        for (int cell = 0; cell < (int)grid_get_cell_count(grid); cell++)
            for (int heading = 0; is_reached[cell] && heading < HEADING_COUNT;
                 heading += heading_step) {
                const int next = cell + grid->offsets[heading];
                if (grid->cells[next] == KIND_FLOOR && !is_reached[next]) {
                    is_reached[next] = true;
                    count++;
                }
            }
    }
    return count;
}

static void test_flood_fill_matches_reference_component(void **)
{
    struct random random = {4};
    for (int iteration = 0; iteration < 60; iteration++) {
        const bool has_diagonals = iteration % 2;
        struct grid grid;
        struct flood_fill fill;
        bool expected[(WIDTH + 2) * (HEIGHT + 2)] = {};
        make_random_grid(&grid, &random, KIND_WALL);
        const int source = grid_get_cell(&grid, get_random_position(&random));
        grid.cells[source] = KIND_FLOOR;
        expected[source] = true;
        flood_fill_init(&fill, &grid, BIT(KIND_FLOOR),
                        has_diagonals ? CONNECTIVITY_WITH_DIAGONALS
                                      : CONNECTIVITY_ORTHOGONAL);
        assert_int_equal(flood_fill_component(&fill, source, WIDTH * HEIGHT),
                         compute_reference_component(
                             &grid, has_diagonals ? 1 : 2, expected));
        assert_memory_equal(fill.is_filled, expected, sizeof expected);
        assert_int_equal(flood_fill_component(&fill, source, WIDTH * HEIGHT),
                         0);
        flood_fill_free(&fill);
        grid_free(&grid);
    }
}

/* Models an unbounded horizontal corridor. */
static bool is_step_in_corridor(const void *, struct point, int heading)
{
    return heading == EAST || heading == WEST;
}

static bool is_expected_column(const void *column, struct point position)
{
    return position.x == *(const int *)column;
}

static void test_local_search_stops_at_node_limit(void **)
{
    constexpr int MAX_DISTANCE = LOCAL_SEARCH_MAX_NODES / 2;
    static const struct {
        int goal_column, expected_heading;
    } cases[] = {{1, EAST},
                 {MAX_DISTANCE, EAST},
                 {-MAX_DISTANCE, WEST},
                 {MAX_DISTANCE + 1, HEADING_NONE},
                 {0, HEADING_NONE}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(
            local_search_find_heading(
                (struct local_search){is_step_in_corridor, is_expected_column,
                                      &cases[i].goal_column},
                point_make(0, 0)),
            cases[i].expected_heading);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_local_search_stops_at_node_limit),
        cmocka_unit_test(test_unobstructed_fov_is_a_disc),
        cmocka_unit_test(test_fov_is_symmetric),
        cmocka_unit_test(test_fov_update_detects_transparency_changes),
        cmocka_unit_test(test_flood_fill_matches_reference_component),
        cmocka_unit_test(test_reused_field_finds_shortest_distances),
        cmocka_unit_test(test_spatial_query_matches_linear_scan),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
