/* The `rules` object of a level's first request. */
#ifndef BOT_RULES_JSON_H
#define BOT_RULES_JSON_H

#include "base/json.h"
#include "world/world.h"

void rules_json_write(struct json_writer *json, const struct world *world);

#endif
