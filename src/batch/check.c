#include "batch/check.h"

#include "base/text.h"
#include "minds/solvability.h"
#include "world/mechanics/goals.h"

#include <inttypes.h>

constexpr int MAX_PRINTED_EXITS = 16;

static void print_glyph(FILE *file, const struct ruleset *rules,
                        const struct glyph_usage *usage)
{
    const wchar_t glyph = usage->entry.codepoint;
    char encoded[TEXT_CHARACTER_SIZE];
    text_encode(glyph, encoded);
    fputs("  '", file);
    if (usage->entry.number)
        fprintf(file, "%" PRId64, usage->entry.number);
    else
        text_print(file, encoded);
    fprintf(file, "' %-8s %8d",
            legend_get_value_name(rules, usage->entry.value), usage->count);
    if (glyph > L'~' && !usage->entry.number)
        fprintf(file, "  U+%04X", (unsigned)glyph);
    fputs(usage->is_unknown ? "  unknown: see --legend\n" : "\n", file);
}

static void print_exits(FILE *file, const struct world *world)
{
    const int count = world->tile_counts[TILE_EXIT];
    int printed_count = 0;
    fputs(count ? "exits:" : "exits: none", file);
    for (int cell = 0;
         printed_count < count && printed_count < MAX_PRINTED_EXITS; cell++) {
        if (world->tiles.cells[cell] == TILE_EXIT) {
            const struct point position =
                grid_get_position(&world->tiles, cell);
            fprintf(file, " %d,%d", position.x, position.y);
            printed_count++;
        }
    }
    if (printed_count < count)
        fprintf(file, " and %d more", count - printed_count);
    fprintf(file, "\ngems: %d\n", world->tile_counts[TILE_GEM]);
}

static void print_winnable(FILE *file, const struct solvability *solvability)
{
    fputs(solvability->is_certain
              ? "It can be won"
              : "If creatures stay put and none is in the way, it can be won",
          file);
    if (solvability->hop_count)
        fprintf(file, ", with %d hop%s", solvability->hop_count,
                solvability->hop_count == 1 ? "" : "s");
    fputs(".\n", file);
}

/* Returns true if the world can be won without reaching a tile, before any
 * timeout. */
static bool has_passive_win_before_timeout(const struct world *world)
{
    const int32_t deadline = goals_get_deadline(world);
    for (int i = 0; i < world->goals.count; i++) {
        const struct goal goal = world->goals.items[i];
        const struct goal_type *type = &goal_types[goal.kind];
        if (type->is_passive && (type->argument != GOAL_ARGUMENT_SECONDS ||
                                 goal.value * TICKS_PER_SECOND == deadline))
            return true;
    }
    return false;
}

/* Prints the result for a world with a `win` or `lose` line, and sets
 * `*is_winnable`. Returns false, without printing, if the result requires a
 * reachability search. */
static bool print_goal_solvability(FILE *file, const struct world *world,
                                   bool *is_winnable)
{
    char result[GOAL_TEXT_SIZE];
    *is_winnable = true;
    if (goals_has_explicit_win(world) &&
        goals_format_result(world, false, result)) {
        fprintf(file, "It is won at the start: %s\n", result);
    } else if (goals_format_result(world, true, result)) {
        fprintf(file, "It cannot be won, and is lost at the start: %s\n",
                result);
        *is_winnable = false;
    } else if (has_passive_win_before_timeout(world)) {
        fputs(
            "It needs no route to be won; --headless shows how it plays out.\n",
            file);
    } else if (goals_has_passive_win(world) &&
               !goals_has_kind(world, GOAL_EXIT) &&
               !goals_has_kind(world, GOAL_GEMS)) {
        fputs("It cannot be won: the timeout comes first.\n", file);
        *is_winnable = false;
    } else if (!goals_get_target_tiles(world)) {
        fprintf(file, "It cannot be won: there is no exit%s.\n",
                goals_has_explicit_win(world) ? "" : ", gem or 'win' line");
        *is_winnable = false;
    } else {
        return false;
    }
    return true;
}

static bool print_solvability(FILE *file, const struct level *level)
{
    const struct world *world = &level->world;
    const struct solvability solvability =
        check_solvability(world, world->players);
    const struct point position = solvability.unreachable_goal;
    if (level->progress.outcome == OUTCOME_WON) {
        fputs("It has been won.\n", file);
        return true;
    }
    bool is_winnable;
    if (world->goals.count && print_goal_solvability(file, world, &is_winnable))
        return is_winnable;
    if (!world_has_goal(world))
        fputs("It has no goal, so it runs on.\n", file);
    else if (solvability.is_solvable)
        print_winnable(file, &solvability);
    else if (point_is_valid(position))
        fprintf(file, "%s: the %s at %d,%d cannot be reached.\n",
                solvability.is_certain
                    ? "It cannot be won"
                    : "No way was found, if creatures stay put",
                world->rules.tiles[grid_get_kind(&world->tiles, position)]
                    .display_name,
                position.x, position.y);
    else
        fputs("It cannot be won: there is no player.\n", file);
    return solvability.is_solvable;
}

bool check_print_report(FILE *file, const char *name, const struct level *level,
                        const struct load_report *report)
{
    const struct world *world = &level->world;
    const struct actor *body = world_get_first_body(world);
    fputs("map: ", file);
    text_print(file, name);
    if (level->title) {
        fputs("\ntitle: ", file);
        text_print(file, level->title);
    }
    fprintf(file, "\nstyle: %s\nsize: %dx%d\n", report->style,
            world->tiles.width, world->tiles.height);
    if (report->glyph_count)
        fputs("glyphs:\n", file);
    for (int i = 0; i < report->glyph_count; i++)
        print_glyph(file, &world->rules, &report->glyphs[i]);
    if (body)
        fprintf(file, "start: %d,%d\n", body->position.x, body->position.y);
    else
        fputs("start: none\n", file);
    print_exits(file, world);
    char description[GOAL_TEXT_SIZE];
    goals_format_description(world, description);
    if (*description)
        fprintf(file, "goal: %s\n", description);
    if (world->goals.initial_lives)
        fprintf(file, "lives: %d\n", world->players[0].progress.lives);
    return print_solvability(file, level);
}
