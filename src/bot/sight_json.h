/* Serializes the visible entities of a bot request. */
#ifndef BOT_SIGHT_JSON_H
#define BOT_SIGHT_JSON_H

#include "base/json.h"
#include "bot/observer.h"

/* Writes the members `id`, `species`, `x` and `y`. */
void sight_json_write_identity(struct json_writer *json,
                               const struct world *world,
                               const struct actor *actor);

/* Writes `position` as [x,y], or null for NO_POINT. */
void sight_json_write_point(struct json_writer *json, const char *key,
                            struct point position);

/* Writes `creatures`, `danger`, `bolts`, `features` and `labels` for the sight
 * of `observer`. */
void sight_json_write(struct json_writer *json, const struct bot_scene *scene,
                      const struct observer *observer);

#endif
