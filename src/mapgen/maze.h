/* Generates a perfect maze (one path between any two cells) from a seed. */
#ifndef MAPGEN_MAZE_H
#define MAPGEN_MAZE_H

#include "world/tiles.h"

constexpr int MAZE_MIN_SIDE = 5;

/* tiles contains the exit, at the greatest path distance from start. */
struct maze {
    struct grid tiles;
    struct point start;
};

struct maze maze_generate(int width, int height, uint64_t seed);

#endif
