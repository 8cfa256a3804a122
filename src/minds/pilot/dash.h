/* The dash, which covers a straight part of a route faster than steps do. */
#ifndef MINDS_PILOT_DASH_H
#define MINDS_PILOT_DASH_H

#include "minds/pilot/context.h"

/* Returns where a dash along `heading` would end, judging by known tiles and
 * visible actors. Returns the body's position if its act is not a dash. */
struct point get_dash_destination(const struct pilot_context *context,
                                  int heading);

/* Returns true if a dash along `heading` gains at least as much on `route` as
 * three steps can. */
bool is_dash_on_route(const struct pilot_context *context,
                      struct distance_field *route, int heading);

#endif
