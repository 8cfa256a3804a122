#include "game/progression.h"

#include "game/crowd.h"
#include "game/dungeon_progress.h"
#include "game/respawn.h"
#include "level/attributes.h"
#include "level/free_cells.h"
#include "mapgen/dungeon_rival.h"
#include "mapgen/dungeon_team.h"
#include "mapgen/dungeon_tuning.h"
#include "minds/lookup.h"
#include "world/mechanics/flood.h"
#include "world/mechanics/goals.h"
#include "world/mechanics/perk_effects.h"
#include "world/spawn.h"
#include "world/spirit.h"

#include <assert.h>
#include <string.h>

constexpr int POINTS_PER_DEPTH = 100;
constexpr int POINTS_PER_GEM = 10;
constexpr int POINTS_PER_LIFE = 50;

/* Returns the value by which players are compared when `goal` is met. */
static int64_t get_rank(const struct level *level, const struct player *player,
                        struct goal goal)
{
    const struct actor *body = player_get_body(&level->world, player);
    switch (goal.kind) {
    case GOAL_EXIT:
        return body &&
               grid_get_kind(&level->world.tiles, body->position) == TILE_EXIT;
    case GOAL_GEMS:
        return player->progress.gem_count;
    case GOAL_SCORE:
        return progression_compute_score(level, player);
    default:
        return player->progress.lives > 0;
    }
}

/* Sets OUTCOME_WON. The winner is the one player with the highest rank, if that
 * player has opponents and no teammate. */
static void set_won(struct level *level, struct goal goal)
{
    const struct world *world = &level->world;
    level->progress.outcome = OUTCOME_WON; /* the score depends on it */
    int64_t ranks[PLAYER_MAX] = {};
    int best_index = 0;
    for (int i = 0; i < world->player_count; i++) {
        ranks[i] = world->players[i].progress.has_forfeited
                       ? -1
                       : get_rank(level, &world->players[i], goal);
        if (ranks[i] > ranks[best_index])
            best_index = i;
    }
    bool is_unique = level_count_contestants(level) > 1;
    for (int i = 0; i < world->player_count; i++)
        is_unique &=
            i == best_index || world->players[i].is_rival ||
            (ranks[i] < ranks[best_index] &&
             world->players[i].team != world->players[best_index].team);
    level->progress.winner = (uint8_t)(is_unique ? best_index + 1 : NO_PLAYER);
}

/* Applies the first goal that is met. A win takes precedence over a loss. */
static void apply_goals(struct level *level)
{
    const struct world *world = &level->world;
    const struct goal_list goals = goals_get_effective(world);
    const int index = goals_find_met(world, &goals, false);
    /* The default goal requires EVENT_GEM: erasing the last gem does not win.
     */
    const bool is_erased = index == world->goals.count &&
                           goals.items[index].kind == GOAL_GEMS &&
                           !world_has_event(world, EVENT_GEM);
    if (index >= 0 && !is_erased)
        set_won(level, goals.items[index]);
    else if (goals_find_met(world, &goals, true) >= 0)
        level->progress.outcome = OUTCOME_DIED;
}

void progression_check_initial_win(struct level *level)
{
    const struct world *world = &level->world;
    if (!level_is_dungeon(level) && !level_has_successor(level) &&
        goals_has_winning_exit(world) &&
        !goal_types[GOAL_EXIT].count_remaining(world, 0))
        set_won(level, (struct goal){.kind = GOAL_EXIT});
}

/* Copies the fields that persist across levels from `old_player` of `previous`.
 */
static void carry_over_player(struct player *player,
                              const struct world *previous,
                              const struct player *old_player)
{
    memcpy(player->name, old_player->name, PLAYER_NAME_SIZE);
    player->team = old_player->team;
    player->is_rival = old_player->is_rival;
    player->progress = old_player->progress;
    player->last_mind = (uint8_t)player_get_mind(previous, old_player);
}

/* Replaces the level with a new one at `depth`, and copies the players to it.
 * Their bodies are human unless `keeps_species` is set. */
static void enter_level(struct level *level,
                        const struct mind_registry *registry, int depth,
                        bool keeps_species)
{
    struct level previous = *level;
    struct world *world = &level->world;
    dungeon_generate_next_level(level, &previous, depth, registry);
    const struct point entrance = level->progress.entrance;
    world->tick = previous.world.tick;
    world->statistics = previous.world.statistics;
    for (int species = 0; species < world->rules.species_count; species++)
        /* An unchanged assignment must not override per-actor minds. */
        if (world->species_minds[species] !=
            previous.world.species_minds[species])
            level_set_species_mind(level, species,
                                   previous.world.species_minds[species]);

    world_remove_actor(world, world_get_first_body(world));
    world_set_player_count(world, previous.world.player_count);
    /* Stores the player, because adding actors invalidates actor pointers. */
    const struct player *arrived_player = world->players;
    for (int i = 0; i < world->player_count; i++) {
        const struct player *old_player = &previous.world.players[i];
        const struct actor *body = player_get_body(&previous.world, old_player);
        struct player *player = &world->players[i];
        carry_over_player(player, &previous.world, old_player);
        if (player->progress.lives > 0 && !player->is_rival &&
            level_spawn_body(level, player,
                             body && keeps_species ? body->species : HUMAN,
                             entrance, player->last_mind))
            arrived_player = player;
    }
    level_free(&previous);
    team_populate_level(level);
    dungeon_add_rival(level, registry);
    world->events.count = 0;
    world_emit_event(world, EVENT_LEVEL, player_get_body(world, arrived_player),
                     nullptr);
    update_player_views(world);
}

/* Returns the mask of the species in `new_rules` that have the name of one in
 * `species_mask`. */
static uint64_t translate_species(const struct ruleset *old_rules,
                                  const struct ruleset *new_rules,
                                  uint64_t species_mask)
{
    uint64_t translated = 0;
    for (int species = 0; species < old_rules->species_count; species++) {
        const int index =
            ruleset_find_species(new_rules, old_rules->species[species].name);
        if (mask_has(species_mask, species) && index >= 0)
            translated |= BIT(index);
    }
    return translated;
}

/* Puts the player at `index` of `previous` into the body that `level` has for
 * it. A player with no life left loses that body. */
static void continue_player(struct level *level, const struct world *previous,
                            const struct mind_registry *registry, int index)
{
    struct world *world = &level->world;
    struct player *player = &world->players[index];
    carry_over_player(player, previous, &previous->players[index]);
    player->progress.cause = CAUSE_NONE;
    player->progress.worn_species = translate_species(
        &previous->rules, &world->rules, player->progress.worn_species);
    const int spare_mind = minds_translate_index(
        &previous->rules, &world->rules, player->progress.spare_mind);
    player->progress.spare_mind = (uint8_t)(spare_mind < 0 ? 0 : spare_mind);
    int mind = minds_translate_index(&previous->rules, &world->rules,
                                     player->last_mind);
    if (mind < 0) /* a rule mind that this level lacks; play stays automatic */
        mind = registry->pilot_index;
    struct actor *body = player_get_body(world, player);
    const bool is_alive = player->progress.lives > 0;
    if (is_alive && !previous->goals.initial_lives)
        player->progress.lives = world_get_initial_lives(world);
    if (body && is_alive)
        actor_set_mind(body, mind);
    else if (body)
        world_remove_actor(world, body);
    player->last_mind = (uint8_t)(player->body == NO_ACTOR ? mind : 0);
    if (!body && is_alive) /* a level written after its player's death */
        player->start_position = find_start_position(world);
}

void progression_continue_campaign(struct level *level,
                                   const struct level *previous,
                                   const struct mind_registry *registry)
{
    struct world *world = &level->world;
    level->progress.earlier_ticks = level_get_total_ticks(previous);
    level->progress.is_assisted = previous->progress.is_assisted;
    world->statistics = previous->world.statistics;
    if (previous->world.goals.initial_lives)
        world->goals.initial_lives = previous->world.goals.initial_lives;
    for (int i = 0; i < previous->world.player_count; i++)
        continue_player(level, &previous->world, registry, i);
    respawn_players(level);
    world->events.count = 0;
    world_emit_event(world, EVENT_LEVEL, world_get_first_body(world), nullptr);
}

/* Deducts one life, and returns true if `player` has any left. Sets
 * OUTCOME_DIED if no player has. */
static bool deduct_life(struct level *level, struct player *player, int cause)
{
    player->progress.cause = cause;
    team_add_lives(level, player, -1);
    bool is_any_alive = false;
    for (int i = 0; i < level->world.player_count; i++)
        is_any_alive |= level->world.players[i].progress.lives > 0 &&
                        !level->world.players[i].is_rival;
    if (!is_any_alive)
        level->progress.outcome = OUTCOME_DIED;
    return player->progress.lives > 0;
}

void progression_restart_level(struct level *level,
                               const struct mind_registry *registry)
{
    struct world *world = &level->world;
    assert(level_is_dungeon(level));
    if (progression_is_over(level))
        return;
    struct player *member = team_find_active_player(world);
    if (!member || !deduct_life(level, member, CAUSE_GAVE_UP))
        return;
    enter_level(level, registry, level->progress.depth, false);
    for (int i = 0; i < world->player_count; i++)
        if (world->players[i].body != NO_ACTOR && !world->players[i].is_rival)
            world_emit_event(world, EVENT_REVIVED,
                             player_get_body(world, &world->players[i]),
                             nullptr);
    dungeon_record_history(level, registry);
}

/* Moves `player` to its marked actor, or else to a new human at the entrance
 * or ahead of a flood. */
static void revive_player(struct level *level,
                          const struct mind_registry *registry,
                          struct player *player)
{
    struct world *world = &level->world;
    struct actor *host = player_get_mark(world, player);
    if (world_is_player(world, host))
        host = nullptr;
    player->progress.hop_count += host != nullptr;
    const struct point origin =
        flood_find_refuge(world, level->progress.entrance);
    if (!host)
        host = spawn_actor_near(world, HUMAN, origin, EAST);
    if (host)
        player_enter_body(world, player, host, player->last_mind);
    else if (world->player_count == 1 ||
             !level_spawn_body(level, player, HUMAN, origin, player->last_mind))
        enter_level(level, registry, level->progress.depth, false);
    player->hop_ready_tick = world->tick;
    const struct actor *body = player_get_body(world, player);
    /* Otherwise the same predators would take the next life at once. */
    if (body && world->mechanics.has_mercy)
        emit_shockwave(world, body, body->position);
    world_emit_event(world, EVENT_REVIVED, body, nullptr);
    update_player_views(world);
}

static void handle_body_lost(struct level *level,
                             const struct mind_registry *registry,
                             struct player *player, int cause)
{
    const struct world *world = &level->world;
    const bool has_lives =
        level_is_dungeon(level) || world->goals.initial_lives;
    if ((!world_has_goal(world) && !has_lives) ||
        goals_has_unlimited_lives(world))
        return;
    if (!has_lives)
        player->progress.lives = 1;
    /* An earlier player's revival may have restarted the level for all. */
    if (deduct_life(level, player, cause) && player->body == NO_ACTOR &&
        level_is_dungeon(level))
        revive_player(level, registry, player);
}

static void handle_gems_taken(struct level *level, struct player *player,
                              int gem_count)
{
    struct world *world = &level->world;
    /* Only a dungeon saved by release 1.0 lacks `has_mercy`, and grants lives
     * for gems. */
    if (level_is_dungeon(level) && !world->mechanics.has_mercy &&
        player->progress.gem_count % GEMS_PER_LIFE < gem_count) {
        team_add_lives(level, player, 1);
        world_emit_event(world, EVENT_EXTRA_LIFE,
                         player_get_body(world, player), nullptr);
    }
}

void progression_handle_events(struct level *level,
                               const struct mind_registry *registry,
                               bool is_stuck)
{
    struct progress *progress = &level->progress;
    struct world *world = &level->world;
    /* Indexed by player number. Copied because a new level replaces the events.
     */
    int gem_counts[PLAYER_MAX + 1] = {};
    bool has_lost_body[PLAYER_MAX + 1] = {};
    int causes[PLAYER_MAX + 1] = {};
    for (int i = 0; i < world->events.count; i++) {
        const struct event *event = &world->events.items[i];
        gem_counts[event->subject_player] += event->kind == EVENT_GEM;
        if (event->kind == EVENT_BODY_LOST) {
            has_lost_body[event->object_player] = true;
            causes[event->object_player] = event->subject;
        }
    }

    progress->outcome = OUTCOME_RUNNING;
    for (int i = 0; i < world->player_count; i++) {
        struct player *player = &world->players[i];
        progress->is_assisted |=
            !player->is_rival &&
            player_get_mind(world, player) != registry->keyboard_index;
        if (gem_counts[i + 1])
            handle_gems_taken(level, player, gem_counts[i + 1]);
        if (has_lost_body[i + 1])
            handle_body_lost(level, registry, player, causes[i + 1]);
        if (player->body != NO_ACTOR)
            player->progress.worn_species |=
                BIT(player_get_body(world, player)->species);
    }

    respawn_players(level);
    if (level_is_dungeon(level))
        dungeon_record_history(level, registry);
    if (world_has_event(world, EVENT_EXIT) &&
        progress->depth < progress->last_depth) {
        enter_level(level, registry, progress->depth + 1, true);
        dungeon_record_history(level, registry);
        return;
    }
    if (!progression_is_over(level))
        apply_goals(level);
    if (!progression_is_over(level) &&
        (is_stuck || crowd_is_stuck(world, registry))) {
        if (level_is_dungeon(level))
            progression_restart_level(level, registry);
        else
            progress->outcome = OUTCOME_STUCK;
    }
}

void progression_set_error(struct level *level)
{
    assert(!progression_is_over(level));
    level->progress.outcome = OUTCOME_ERROR;
}

void progression_clear_outcome(struct level *level, enum outcome outcome)
{
    assert(outcome == OUTCOME_STUCK || outcome == OUTCOME_ERROR);
    if (level->progress.outcome == (int)outcome)
        level->progress.outcome = OUTCOME_RUNNING;
}

void progression_reopen_game(struct level *level, struct player *editor)
{
    if (editor->body == NO_ACTOR && world_has_goal(&level->world))
        return;
    level->progress.outcome = OUTCOME_RUNNING;
    level->progress.winner = NO_PLAYER;
    editor->progress.cause = CAUSE_NONE;
    if (editor->progress.lives < 1)
        editor->progress.lives = 1;
}

bool progression_is_over(const struct level *level)
{
    return level->progress.outcome == OUTCOME_WON ||
           level->progress.outcome == OUTCOME_DIED;
}

long progression_compute_score(const struct level *level,
                               const struct player *player)
{
    const struct progress *progress = &level->progress;
    const bool is_won = progress->outcome == OUTCOME_WON;
    const int cleared_levels =
        progress->depth - !is_won - progress->skipped_levels;
    const long points =
        (cleared_levels > 0 ? cleared_levels : 0) * (long)POINTS_PER_DEPTH +
        (long)player->progress.gem_count * POINTS_PER_GEM +
        (is_won ? player->progress.lives * (long)POINTS_PER_LIFE : 0);
    return points *
           dungeon_tuning.difficulties[level_get_difficulty(level) - 1]
               .score_percent /
           100;
}

const char *progression_get_loss_cause(const struct level *level)
{
    const struct world *world = &level->world;
    if (level->progress.outcome != OUTCOME_DIED)
        return nullptr;
    const struct player_progress *totals = &world->players[0].progress;
    const struct goal_list goals = goals_get_effective(world);
    const int goal_index = goals_find_met(world, &goals, true);
    if (goal_index >= 0 && (totals->lives > 0 || totals->cause == CAUSE_NONE))
        return goal_types[goals.items[goal_index].kind].name;
    return attributes_get_cause_name(&world->rules, totals->cause);
}
