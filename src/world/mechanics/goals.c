#include "world/mechanics/goals.h"

#include "base/text.h"
#include "world/mechanics/trips.h"

#include <assert.h>
#include <string.h>

static int count_remaining_exits(const struct world *world, int)
{
    for (int i = 0; i < world->player_count; i++) {
        const struct actor *body = player_get_body(world, &world->players[i]);
        if (body && player_is_active(&world->players[i]) &&
            grid_get_kind(&world->tiles, body->position) == TILE_EXIT)
            return 0;
    }
    return 1;
}

static int count_gems(const struct world *world, int)
{
    return world->tile_counts[TILE_GEM];
}

static int count_population(const struct world *world, int species)
{
    return world->population[species];
}

static int count_seconds(const struct world *world, int seconds)
{
    const int elapsed = world->tick / TICKS_PER_SECOND;
    return elapsed < seconds ? seconds - elapsed : 0;
}

static int count_escapes(const struct world *world, int count)
{
    const int64_t escape_count = world->statistics.escape_count;
    return escape_count < count ? (int)(count - escape_count) : 0;
}

static int count_deliveries(const struct world *world, int count)
{
    const int64_t delivery_count = world->statistics.delivery_count;
    return delivery_count < count ? (int)(count - delivery_count) : 0;
}

/* The condition is false if no actor has a goal. */
static int count_arrivals(const struct world *world, int)
{
    const struct trip_counts counts = trips_count(world);
    return counts.total ? counts.total - counts.reached : 1;
}

/* clang-format off */
const struct goal_type goal_types[GOAL_KIND_COUNT] = {
    [GOAL_EXIT] = {
        .name = "exit", .target_tiles = BIT(TILE_EXIT), .count_remaining = count_remaining_exits,
        .description = "reach an exit", .status = "find the exit",
        .result = "You found the way out."},
    [GOAL_GEMS] = {
        .name = "gems", .target_tiles = BIT(TILE_GEM), .count_remaining = count_gems,
        .description = "take every gem", .status = "take all gems",
        .result = "You took every gem."},
    [GOAL_EXTINCT] = {
        .name = "extinct", .argument = GOAL_ARGUMENT_SPECIES, .is_passive = true,
        .count_remaining = count_population,
        .description = "leave no %s alive", .status = "kill %s: %d left",
        .result = "No %s is left."},
    [GOAL_SURVIVE] = {
        .name = "survive", .argument = GOAL_ARGUMENT_SECONDS, .is_passive = true,
        .count_remaining = count_seconds,
        .description = "survive for %s", .status = "survive %d",
        .result = "You survived for %s."},
    [GOAL_SCORE] = {
        .name = "score", .argument = GOAL_ARGUMENT_SECONDS, .is_passive = true,
        .target_tiles = BIT(TILE_GEM), .count_remaining = count_seconds,
        .description = "have the best score after %s", .status = "best score in %d",
        .result = "Time is up after %s."},
    [GOAL_LOSE_EXTINCT] = {
        .name = "extinct", .argument = GOAL_ARGUMENT_SPECIES, .is_loss = true,
        .count_remaining = count_population,
        .description = "if no %s is left", .status = "save %s: %d left",
        .result = "No %s is left."},
    [GOAL_LOSE_TIMEOUT] = {
        .name = "timeout", .argument = GOAL_ARGUMENT_SECONDS, .is_loss = true,
        .count_remaining = count_seconds,
        .description = "after %s", .status = "time %d",
        .result = "Time ran out after %s."},
    [GOAL_ESCAPED] = {
        .name = "escaped", .argument = GOAL_ARGUMENT_COUNT, .is_passive = true,
        .count_remaining = count_escapes,
        .description = "let %s escape", .status = "escape: %d left",
        .result = "%s got out."},
    [GOAL_ARRIVALS] = {
        .name = "goals", .is_passive = true, .count_remaining = count_arrivals,
        .description = "have everyone on their goal", .status = "goals: %d left",
        .result = "Everyone has arrived."},
    [GOAL_DELIVERIES] = {
        .name = "deliveries", .argument = GOAL_ARGUMENT_COUNT, .is_passive = true,
        .count_remaining = count_deliveries,
        .description = "make %s deliveries", .status = "deliver: %d left",
        .result = "%s deliveries are made."},
};
/* clang-format on */

bool goals_has_kind(const struct world *world, enum goal_kind kind)
{
    for (int i = 0; i < world->goals.count; i++)
        if (world->goals.items[i].kind == (int)kind)
            return true;
    return false;
}

bool goals_has_explicit_win(const struct world *world)
{
    for (int i = 0; i < world->goals.count; i++)
        if (!goal_types[world->goals.items[i].kind].is_loss)
            return true;
    return false;
}

/* Under the default goal, the map has had a gem if it has one or a player has
 * taken one. */
static bool has_had_gems(const struct world *world)
{
    for (int i = 0; i < world->player_count; i++)
        if (world->players[i].progress.gem_count)
            return true;
    return world->tile_counts[TILE_GEM];
}

/* Includes sealed exits; otherwise the default goal would be the gems until one
 * opens. */
static bool has_exit(const struct world *world)
{
    return world->tile_counts[TILE_EXIT] ||
           world->tile_counts[TILE_SEALED_EXIT];
}

struct goal_list goals_get_effective(const struct world *world)
{
    struct goal_list goals = world->goals;
    assert(goals.count >= 0 && goals.count <= GOAL_MAX);
    if (goals_has_explicit_win(world))
        return goals;
    if (has_exit(world))
        goals.items[goals.count++] = (struct goal){.kind = GOAL_EXIT};
    else if (has_had_gems(world))
        goals.items[goals.count++] = (struct goal){.kind = GOAL_GEMS};
    return goals;
}

int goals_find_met(const struct world *world, const struct goal_list *goals,
                   bool is_loss)
{
    for (int i = 0; i < goals->count; i++) {
        const struct goal_type *type = &goal_types[goals->items[i].kind];
        if (type->is_loss == is_loss &&
            !type->count_remaining(world, goals->items[i].value))
            return i;
    }
    return -1;
}

uint64_t goals_get_target_tiles(const struct world *world)
{
    const struct goal_list goals = goals_get_effective(world);
    uint64_t tiles = 0;
    for (int i = 0; i < goals.count; i++)
        tiles |= goal_types[goals.items[i].kind].target_tiles;
    return tiles & ((has_exit(world) ? BIT(TILE_EXIT) : 0) |
                    (world->tile_counts[TILE_GEM] ? BIT(TILE_GEM) : 0));
}

uint64_t goals_get_target_species(const struct world *world)
{
    uint64_t species_mask = 0;
    for (int i = 0; i < world->goals.count; i++)
        if (world->goals.items[i].kind == GOAL_EXTINCT)
            species_mask |= BIT(world->goals.items[i].value);
    return species_mask;
}

bool goals_has_passive_win(const struct world *world)
{
    for (int i = 0; i < world->goals.count; i++)
        if (goal_types[world->goals.items[i].kind].is_passive)
            return true;
    return false;
}

bool goals_has_unlimited_lives(const struct world *world)
{
    return !world->goals.initial_lives && goals_has_kind(world, GOAL_SCORE);
}

int32_t goals_get_deadline(const struct world *world)
{
    int32_t seconds = 0;
    for (int i = 0; i < world->goals.count; i++) {
        const struct goal goal = world->goals.items[i];
        if (goal_types[goal.kind].argument == GOAL_ARGUMENT_SECONDS &&
            (!seconds || goal.value < seconds))
            seconds = goal.value;
    }
    return seconds * TICKS_PER_SECOND;
}

/* Appends `amount` in the unit of the goal's remaining amount. */
static void append_amount(char text[GOAL_TEXT_SIZE], struct goal goal,
                          int amount)
{
    if (goal_types[goal.kind].argument == GOAL_ARGUMENT_SECONDS)
        text_append(text, GOAL_TEXT_SIZE, "%d:%02d", amount / 60, amount % 60);
    else
        text_append(text, GOAL_TEXT_SIZE, "%d", amount);
}

/* Appends `prefix`, then `pattern` with its placeholders replaced. */
static void append_pattern(char text[GOAL_TEXT_SIZE], const struct world *world,
                           struct goal goal, const char *prefix,
                           const char *pattern)
{
    const struct goal_type *type = &goal_types[goal.kind];
    text_append(text, GOAL_TEXT_SIZE, "%s", prefix);
    for (const char *mark; (mark = strchr(pattern, '%')); pattern = mark + 2) {
        text_append(text, GOAL_TEXT_SIZE, "%.*s", (int)(mark - pattern),
                    pattern);
        if (mark[1] == 'd')
            append_amount(text, goal, type->count_remaining(world, goal.value));
        else if (type->argument == GOAL_ARGUMENT_SPECIES)
            text_append(text, GOAL_TEXT_SIZE, "%s",
                        world->rules.species[goal.value].name);
        else
            append_amount(text, goal, goal.value);
    }
    text_append(text, GOAL_TEXT_SIZE, "%s", pattern);
}

static void append_sentence(char text[GOAL_TEXT_SIZE],
                            const struct world *world, bool is_loss,
                            const char *opening)
{
    const struct goal_list goals = goals_get_effective(world);
    const char *prefix = opening + !*text; /* `opening` starts with a space */
    const size_t length = strlen(text);
    for (int i = 0; i < goals.count; i++) {
        const struct goal_type *type = &goal_types[goals.items[i].kind];
        if (type->is_loss != is_loss)
            continue;
        append_pattern(text, world, goals.items[i], prefix, type->description);
        prefix = ", or ";
    }
    if (strlen(text) > length)
        text_append(text, GOAL_TEXT_SIZE, ".");
}

void goals_format_description(const struct world *world,
                              char text[GOAL_TEXT_SIZE])
{
    text[0] = '\0';
    if (!world->goals.count)
        return;
    append_sentence(text, world, false, " To win, ");
    append_sentence(text, world, true, " You lose ");
}

void goals_format_status(const struct world *world, bool is_abbreviated,
                         char text[GOAL_TEXT_SIZE])
{
    text[0] = '\0';
    for (int i = 0; i < world->goals.count; i++) {
        const struct goal goal = world->goals.items[i];
        const struct goal_type *type = &goal_types[goal.kind];
        if (!is_abbreviated) {
            append_pattern(text, world, goal, *text ? "  " : "", type->status);
        } else if (type->argument != GOAL_ARGUMENT_NONE) {
            char glyph[2] = "";
            if (type->argument == GOAL_ARGUMENT_SPECIES)
                glyph[0] = world->rules.species[goal.value].glyph;
            text_append(text, GOAL_TEXT_SIZE, "%s", *text ? " " : "");
            append_pattern(text, world, goal, glyph, "%d");
        }
    }
}

bool goals_format_result(const struct world *world, bool is_loss,
                         char text[GOAL_TEXT_SIZE])
{
    const struct goal_list goals = goals_get_effective(world);
    const int index = goals_find_met(world, &goals, is_loss);
    text[0] = '\0';
    if (index >= 0)
        append_pattern(text, world, goals.items[index], "",
                       goal_types[goals.items[index].kind].result);
    return index >= 0;
}
