#include "batch/summary.h"

#include "base/json.h"
#include "game/progression.h"
#include "level/hash.h"
#include "view/ending.h"

#include <inttypes.h>
#include <math.h>
#include <sys/param.h>

static void write_player(struct json_writer *json, const struct game *game)
{
    const struct world *world = &game->level.world;
    const struct player_progress *totals = &world->players[0].progress;
    const struct actor *body = world_get_first_body(world);
    if (!body) {
        json_write_null(json, "player");
        return;
    }
    json_begin_object(json, "player");
    json_write_string(json, "species", actor_get_species(world, body)->name);
    json_write_string(
        json, "mind",
        minds_get_name(&game->registry, &world->rules, body->mind));
    json_write_int(json, "x", body->position.x);
    json_write_int(json, "y", body->position.y);
    json_begin_value(json, "distance");
    fprintf(json->output, "%.3f",
            (double)totals->straight_steps +
                (double)totals->diagonal_steps * M_SQRT2);
    json_write_int(json, "hops", totals->hop_count);
    json_end_object(json);
}

static void write_totals(struct json_writer *json, const struct level *level,
                         const struct player *player)
{
    json_write_int(json, "score", progression_compute_score(level, player));
    json_write_int(json, "gems", player->progress.gem_count);
    json_write_int(json, "lives", player->progress.lives);
}

static void write_players(struct json_writer *json, const struct game *game)
{
    const struct world *world = &game->level.world;
    json_begin_array(json, "players");
    for (int i = 0; i < world->player_count; i++) {
        const struct player *player = &world->players[i];
        if (player->is_rival)
            continue;
        json_begin_object(json, nullptr);
        json_write_string(json, "name", player->name);
        json_write_string(json, "mind",
                          minds_get_name(&game->registry, &world->rules,
                                         player_get_mind(world, player)));
        write_totals(json, &game->level, player);
        if (player->progress.has_forfeited)
            json_write_bool(json, "forfeited", true);
        json_end_object(json);
    }
    json_end_array(json);
    const struct player *winner = ending_get_winner(&game->level);
    json_write_string(json, "winner", winner ? winner->name : nullptr);
}

/* Writes arrays with an element for each dungeon depth played. */
static void write_history(struct json_writer *json, const struct level *level)
{
    const struct progress *progress = &level->progress;
    const int first = MAX(progress->skipped_levels, 0);
    const int end = level_is_dungeon(level) ? progress->depth : 0;
    json_begin_array(json, "themes");
    for (int i = first; i < end; i++)
        json_write_string(json, nullptr,
                          theme_names[level_get_theme(level, i + 1)]);
    json_end_array(json);
    json_begin_array(json, "bodies");
    for (int i = first; i < end; i++)
        json_write_string(json, nullptr, progress->history[i].bodies);
    json_end_array(json);
    json_begin_array(json, "choices");
    for (int i = first; i < end; i++)
        if (*progress->history[i].choice)
            json_write_string(json, nullptr, progress->history[i].choice);
    json_end_array(json);
}

static void write_crowd(struct json_writer *json, struct game *game)
{
    const struct world *world = &game->level.world;
    const struct trip_counts counts = trips_count(world);
    const struct trip_costs costs =
        compute_trip_costs(&game->mind_cache.seek.tables, world);
    json_write_int(json, "escaped", world->statistics.escape_count);
    json_write_int(json, "deliveries", world->statistics.delivery_count);
    json_begin_object(json, "goals");
    json_write_int(json, "total", counts.total);
    json_write_int(json, "reached", counts.reached);
    json_write_int(json, "cost", costs.cost);
    json_write_int(json, "bound", costs.bound);
    json_end_object(json);
}

void summary_print_json(FILE *output, struct game *game)
{
    const struct level *level = &game->level;
    const struct world *world = &level->world;
    struct json_writer *json = &(struct json_writer){.output = output};
    json_begin_object(json, nullptr);
    json_begin_value(json, "seed");
    fprintf(output, "%" PRIu64, world->seed);
    json_write_int(json, "ticks", level_get_total_ticks(level));
    json_write_string(json, "outcome", outcome_names[level->progress.outcome]);
    json_write_int(json, "depth", level->progress.depth);
    json_write_int(json, "width", world->tiles.width);
    json_write_int(json, "height", world->tiles.height);
    json_write_int(json, "actions", world->statistics.action_count);
    json_write_int(json, "moves", world->statistics.move_count);
    json_begin_value(json, "hash");
    fprintf(output, "\"%016" PRIx64 "\"", level_hash(level));
    json_begin_object(json, "population");
    for (int i = 0; i < world->rules.species_count; i++)
        json_write_int(json, world->rules.species[i].name,
                       world->population[i]);
    json_end_object(json);
    write_crowd(json, game);
    write_totals(json, level, world->players);
    json_write_string(json, "cause", progression_get_loss_cause(level));
    json_write_int(json, "difficulty", level_get_difficulty(level));
    write_history(json, level);
    write_player(json, game);
    write_players(json, game);
    json_end_object(json);
    fputc('\n', output);
}
