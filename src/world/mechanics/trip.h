/* An actor's goal cell, with its travel time statistics. */
#ifndef WORLD_MECHANICS_TRIP_H
#define WORLD_MECHANICS_TRIP_H

#include "grid/point.h"

constexpr int32_t TRIP_NOT_ARRIVED = -1;

struct trip {
    struct point goal;   /* NO_POINT if the actor has none */
    struct point origin; /* the actor's position at `start_tick` */
    int32_t start_tick;
    /* The end of the cooldown of its last step onto `goal`, or TRIP_NOT_ARRIVED
     * while it is elsewhere. */
    int32_t arrival_tick;
};

constexpr struct trip NO_TRIP = {.goal = {-1, -1}, .origin = {-1, -1}};

#endif
