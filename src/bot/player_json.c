#include "bot/player_json.h"

#include "world/fog.h"
#include "world/mechanics/burnout.h"
#include "world/mechanics/goals.h"
#include "world/mechanics/seals.h"
#include "world/spirit.h"

#include <sys/param.h>

static void write_totals(struct json_writer *json,
                         const struct bot_scene *scene, int player_index)
{
    const struct player *player = &scene->level->world.players[player_index];
    json_write_string(json, "name", player->name);
    json_write_int(json, "team", player->team);
    json_write_int(json, "lives", player->progress.lives);
    json_write_int(json, "gems", player->progress.gem_count);
    json_write_int(json, "score", scene->scores[player_index]);
}

static void write_goals(struct json_writer *json, const struct world *world)
{
    const struct goal_list goals = goals_get_effective(world);
    json_begin_array(json, "goals");
    for (int i = 0; i < goals.count; i++) {
        const struct goal goal = goals.items[i];
        const struct goal_type *type = &goal_types[goal.kind];
        json_begin_object(json, nullptr);
        json_write_string(json, type->is_loss ? "lose" : "win", type->name);
        if (type->argument == GOAL_ARGUMENT_SPECIES)
            json_write_string(json, "species",
                              world->rules.species[goal.value].name);
        json_write_int(json, "remaining",
                       type->count_remaining(world, goal.value));
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_terrain(struct json_writer *json, const struct ruleset *rules,
                          const struct grid *tiles)
{
    char row[WORLD_MAX_SIDE + 1] = "";
    json_begin_array(json, "terrain");
    for (int y = 0; y < tiles->height; y++) {
        for (int x = 0; x < tiles->width; x++)
            row[x] = rules->tiles[grid_get_kind(tiles, point_make(x, y))].glyph;
        json_write_string(json, nullptr, row);
    }
    json_end_array(json);
}

static void write_row_changes(struct json_writer *json,
                              const struct ruleset *rules,
                              const struct grid *tiles, uint8_t *sent_tiles,
                              struct point start, int width)
{
    const int first_cell = grid_get_cell(tiles, start);
    if (memcmp(sent_tiles + first_cell, tiles->cells + first_cell,
               (size_t)width) == 0)
        return;
    for (int i = 0; i < width; i++) {
        const uint8_t kind = tiles->cells[first_cell + i];
        if (sent_tiles[first_cell + i] == kind)
            continue;
        sent_tiles[first_cell + i] = kind;
        json_begin_array(json, nullptr);
        json_write_int(json, nullptr, start.x + i);
        json_write_int(json, nullptr, start.y);
        json_write_string(json, nullptr,
                          (const char[]){rules->tiles[kind].glyph, '\0'});
        json_end_array(json);
    }
}

/* Writes all of `tiles` once, and afterward their changes on the screen. */
static void write_known_tiles(struct json_writer *json,
                              const struct ruleset *rules,
                              const struct grid *tiles,
                              struct player_observer *state)
{
    if (!state->sent_tiles) {
        const size_t size = grid_get_cell_count(tiles);
        state->sent_tiles = memcpy(alloc_zeroed(size, 1), tiles->cells, size);
        write_terrain(json, rules, tiles);
    }
    const struct point center = state->last_body.position;
    const int left = MAX(center.x - SCREEN_RADIUS_X, 0);
    const int end_x = MIN(center.x + SCREEN_RADIUS_X + 1, tiles->width);
    json_begin_array(json, "terrain_changes");
    for (int y = MAX(center.y - SCREEN_RADIUS_Y, 0);
         y <= center.y + SCREEN_RADIUS_Y && y < tiles->height; y++)
        write_row_changes(json, rules, tiles, state->sent_tiles,
                          point_make(left, y), end_x - left);
    json_end_array(json);
}

static void write_optional_count(struct json_writer *json, const char *key,
                                 int count)
{
    if (count < 0)
        json_write_null(json, key);
    else
        json_write_int(json, key, count);
}

void player_json_write_status(struct json_writer *json,
                              const struct bot_scene *scene,
                              struct player_observer *state, int player_index)
{
    const struct world *world = &scene->level->world;
    const struct player *player = &world->players[player_index];
    const int spare_mind = player->progress.spare_mind;
    json_begin_object(json, "player");
    write_totals(json, scene, player_index);
    write_optional_count(
        json, "gems_left",
        level_is_dungeon(scene->level) ? -1 : world->tile_counts[TILE_GEM]);
    json_write_int(json, "gems_due", get_due_gem_count(world));
    json_write_int(json, "defeats_due", get_due_defeat_count(world));
    json_write_int(json, "flooded", world->flood_column);
    json_write_int(json, "hop_ticks",
                   MAX(player->hop_ready_tick - world->tick, 0));
    json_write_int(json, "hop_range", player_get_hop_range(player));
    write_optional_count(json, "burnout_ticks",
                         burnout_get_remaining_ticks(world, player));
    json_write_string(
        json, "spare_mind",
        spare_mind ? minds_get_name(scene->registry, &world->rules, spare_mind)
                   : nullptr);
    json_begin_array(json, "perks");
    for (int perk = PERK_NONE + 1; perk < PERK_COUNT; perk++)
        if (player_has_perk(player, (enum perk)perk))
            json_write_string(json, nullptr, perk_definitions[perk].name);
    json_end_array(json);
    write_goals(json, world);
    write_known_tiles(json, &world->rules, fog_get_tiles(world, player), state);
    json_end_object(json);
}

void player_json_write_scoreboard(struct json_writer *json,
                                  const struct bot_scene *scene)
{
    const struct world *world = &scene->level->world;
    json_begin_array(json, "players");
    for (int i = 0; i < world->player_count; i++) {
        if (world->players[i].is_rival)
            continue;
        json_begin_object(json, nullptr);
        write_totals(json, scene, i);
        json_end_object(json);
    }
    json_end_array(json);
}
