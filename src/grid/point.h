/* Grid coordinates and the eight headings. */
#ifndef GRID_POINT_H
#define GRID_POINT_H

#include <stdint.h>
#include <stdlib.h>

struct point {
    int16_t x, y; /* zero-based column and row; origin at top left */
};

constexpr struct point NO_POINT = {-1, -1};

/* In counterclockwise order, 45 degrees apart. Odd values are diagonal. */
enum heading {
    EAST,
    NORTH_EAST,
    NORTH,
    NORTH_WEST,
    WEST,
    SOUTH_WEST,
    SOUTH,
    SOUTH_EAST,
    HEADING_COUNT,
    HEADING_NONE = HEADING_COUNT
};

/* Step lengths. 99/70 approximates sqrt(2) to within 0.0001. */
constexpr int LENGTH_STRAIGHT = 70;
constexpr int LENGTH_DIAGONAL = 99;

static inline struct point point_make(int x, int y)
{
    return (struct point){(int16_t)x, (int16_t)y};
}

static inline bool point_is_equal(struct point a, struct point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool point_is_valid(struct point position)
{
    return position.x >= 0;
}

/* Returns the neighbor of `from` along `heading`, or `from` for
 * HEADING_NONE. */
static inline struct point point_step(struct point from, int heading)
{
    static const struct point steps[HEADING_COUNT + 1] = {
        {1, 0},  {1, -1}, {0, -1}, {-1, -1}, {-1, 0},
        {-1, 1}, {0, 1},  {1, 1},  {0, 0}};
    return point_make(from.x + steps[heading].x, from.y + steps[heading].y);
}

/* Returns the step count from `a` to `b` without obstacles. */
static inline int chebyshev_distance(struct point a, struct point b)
{
    const int dx = abs(a.x - b.x);
    const int dy = abs(a.y - b.y);
    return dx > dy ? dx : dy;
}

static inline int squared_distance(struct point a, struct point b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/* Returns true if the Euclidean distance from `a` to `b` is below `radius` +
 * 1/2. The half avoids single protruding cells on the axes. */
static inline bool point_is_within(struct point a, struct point b, int radius)
{
    return squared_distance(a, b) <= radius * (radius + 1);
}

static inline int heading_rotate(int heading, int octants)
{
    return (heading + octants) & (HEADING_COUNT - 1);
}

static inline int heading_reverse(int heading)
{
    return heading_rotate(heading, HEADING_COUNT / 2);
}

static inline bool heading_is_diagonal(int heading)
{
    return heading & 1;
}

static inline int heading_get_length(int heading)
{
    /* A lookup table avoids an unpredictable branch. */
    static const int lengths[] = {LENGTH_STRAIGHT, LENGTH_DIAGONAL};
    return lengths[heading_is_diagonal(heading)];
}

/* Returns the heading nearest to (`dx`, `dy`), or HEADING_NONE for (0, 0). */
static inline int heading_from_vector(int dx, int dy)
{
    static const uint8_t by_sign[3][3] = {{NORTH_WEST, NORTH, NORTH_EAST},
                                          {WEST, HEADING_NONE, EAST},
                                          {SOUTH_WEST, SOUTH, SOUTH_EAST}};
    /* 5/12 approximates tan(22.5 degrees). */
    const int x_sign = (12 * dx > 5 * abs(dy)) - (-12 * dx > 5 * abs(dy));
    const int y_sign = (12 * dy > 5 * abs(dx)) - (-12 * dy > 5 * abs(dx));
    return by_sign[y_sign + 1][x_sign + 1];
}

static inline int heading_from_points(struct point from, struct point to)
{
    return heading_from_vector(to.x - from.x, to.y - from.y);
}

/* Returns true if `a` and `b` share a row, column or diagonal. */
static inline bool point_is_aligned(struct point a, struct point b)
{
    return a.x == b.x || a.y == b.y || abs(a.x - b.x) == abs(a.y - b.y);
}

#endif
