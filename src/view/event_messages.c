#include "view/event_messages.h"

#include "base/text.h"
#include "view/landmark_messages.h"
#include "view/mechanic_messages.h"
#include "view/species_names.h"
#include "world/mechanics/goals.h"
#include "world/mechanics/match.h"
#include "world/spirit.h"

#include <stdio.h>
#include <string.h>

constexpr int DEATH_PIN_TICKS = 2 * TICKS_PER_SECOND;
constexpr int HIT_PIN_TICKS = TICKS_PER_SECOND / 2; /* outlasts a turn */

/* Logs an attack by one player on another. Every player sees a kill. */
static void log_player_attack(struct message_log *log,
                              const struct world *world,
                              const struct player *viewer,
                              const struct event *event, const char *verb)
{
    const struct player *attacker = &world->players[event->subject_player - 1];
    const struct player *victim = &world->players[event->object_player - 1];
    const bool is_kill =
        event->kind == EVENT_KILLED || event->kind == EVENT_INFECTED;
    if (!is_kill && viewer != attacker && viewer != victim)
        return;
    char bounty[48] = "";
    if (is_kill)
        snprintf(bounty, sizeof bounty, " for %d%% of %s gems",
                 world->mechanics.bounty_percent,
                 viewer == victim ? "your" : "their");
    log_add(log,
            viewer == victim                ? STYLE_ALERT
            : viewer == attacker && is_kill ? STYLE_SUCCESS
                                            : STYLE_PLAIN,
            "%s %s %s%s.", viewer == attacker ? "You" : attacker->name, verb,
            viewer == victim ? "you" : victim->name, bounty);
}

static const char *get_combatant_name(const struct world *world, int species,
                                      int player_number)
{
    return player_number && world->players[player_number - 1].is_rival
               ? "rival"
               : get_species_name(&world->rules, species);
}

/* Logs an event in which event->subject attacks event->object. */
static void log_attack(struct message_log *log, const struct world *world,
                       const struct player *player, const struct event *event)
{
    static const struct {
        const char *second_person, *third_person;
        bool is_always_logged; /* also if the player is not involved */
    } verbs[EVENT_COUNT] = {
        [EVENT_HIT] = {"hit", "hits", false},
        [EVENT_NO_DAMAGE] = {"cannot harm", "cannot harm", false},
        [EVENT_DAZED] = {"daze", "dazes", false},
        [EVENT_KILLED] = {"kill", "kills", true},
        [EVENT_INFECTED] = {"turn", "turns", true}};
    const struct actor *body = player_get_body(world, player);
    const char *attacker =
        get_combatant_name(world, event->subject, event->subject_player);
    const char *victim =
        get_combatant_name(world, event->object, event->object_player);
    if (match_has_combat(world) && event->subject_player &&
        event->object_player && event->subject_player != event->object_player)
        log_player_attack(log, world, player, event,
                          event->subject_player ==
                                  player_get_number(world, player)
                              ? verbs[event->kind].second_person
                              : verbs[event->kind].third_person);
    else if (event->object_player == player_get_number(world, player) &&
             event->kind == EVENT_KILLED)
        log_add(log, STYLE_ALERT, "The %s kills your %s.", attacker, victim);
    else if (event->object_player == player_get_number(world, player) &&
             event->kind == EVENT_HIT && body)
        log_add(log, STYLE_ALERT, "The %s hits you. Health: %d.", attacker,
                body->health);
    else if (event->object_player == player_get_number(world, player))
        log_add(log, event->kind == EVENT_NO_DAMAGE ? STYLE_PLAIN : STYLE_ALERT,
                "The %s %s you.", attacker, verbs[event->kind].third_person);
    else if (event->subject_player == player_get_number(world, player) &&
             event->kind == EVENT_NO_DAMAGE && event->object_player &&
             world->tick <=
                 world->players[event->object_player - 1].immunity_end_tick)
        log_add(log, STYLE_PLAIN, "The %s still resists, after its last daze.",
                victim);
    else if (event->subject_player == player_get_number(world, player) &&
             event->kind == EVENT_NO_DAMAGE)
        log_add(log, STYLE_PLAIN,
                "You cannot harm the %s like that, as the %s.", victim,
                attacker);
    else if (event->subject_player == player_get_number(world, player))
        log_add(log, STYLE_PLAIN, "You %s the %s.",
                verbs[event->kind].second_person, victim);
    else if (verbs[event->kind].is_always_logged && body &&
             fov_contains(&player->fov, event->position))
        log_add_throttled(log, "The %s %s the %s.", attacker,
                          verbs[event->kind].third_person, victim);
}

/* Returns the species of `mask` that have an actor or a nest in `world`, or all
 * of `mask` if there is none. */
static uint64_t prefer_available_species(const struct world *world,
                                         uint64_t mask)
{
    uint64_t available_mask = 0;
    for (int species = 0; species < world->rules.species_count; species++)
        if (world->population[species])
            available_mask |= BIT(species);
    for (int i = 0; i < world->nests.count; i++)
        available_mask |= BIT(world->nests.items[i].species);
    return mask & available_mask ? mask & available_mask
                                 : mask & ~SPECIES_PASSING_ALL_GATES;
}

static void log_blocked_move(struct message_log *log, const struct world *world,
                             int tile)
{
    const struct ruleset *rules = &world->rules;
    const uint64_t passing_species =
        tile < rules->tile_count ? ruleset_get_passing_species(rules, tile) : 0;
    char species_list[SPECIES_LIST_SIZE];
    if (passing_species)
        log_add(log, STYLE_PLAIN, "Only %s can pass the %s.",
                format_species_list(
                    rules, prefer_available_species(world, passing_species),
                    species_list),
                rules->tiles[tile].display_name);
}

/* Returns a visible actor within hop range of origin that cannot be entered, or
 * nullptr. */
static const struct actor *find_strong_host(const struct world *world,
                                            const struct player *player,
                                            struct point origin)
{
    struct point positions[SPATIAL_INDEX_MAX_RESULTS];
    const int count =
        spatial_index_query(&world->actor_index, world->rules.all_species,
                            origin, player_get_hop_range(player), positions);
    for (int i = 0; i < count; i++) {
        const struct actor *other = world_get_actor_at(world, positions[i]);
        if (!world_is_player(world, other) &&
            !actor_can_be_entered(world, other) &&
            fov_contains(&player->fov, positions[i]))
            return other;
    }
    return nullptr;
}

/* Logs a failed hop into `target`, with the species that can weaken it unless
 * `player_species` can. */
static void log_target_too_strong(struct message_log *log,
                                  const struct world *world, int player_species,
                                  int target)
{
    const struct ruleset *rules = &world->rules;
    uint64_t attacker_mask = 0;
    for (int species = 0; species < rules->species_count; species++)
        if (species != target && ruleset_can_weaken(rules, species, target))
            attacker_mask |= BIT(species);
    char names[SPECIES_LIST_SIZE];
    if (ruleset_can_weaken(rules, player_species, target))
        log_add(log, STYLE_PLAIN,
                "The %s is too strong: hurt or daze it first.",
                get_species_name(rules, target));
    else if (attacker_mask)
        log_add(
            log, STYLE_PLAIN, "The %s is too strong: weaken it as %s.",
            get_species_name(rules, target),
            format_species_list(
                rules, prefer_available_species(world, attacker_mask), names));
    else
        log_add(log, STYLE_PLAIN, "The %s is too strong.",
                get_species_name(rules, target));
}

static void log_hop_failure(struct message_log *log, const struct world *world,
                            const struct player *player,
                            const struct event *event)
{
    const int cooldown_ticks = player->hop_ready_tick - world->tick;
    const struct actor *strong_host =
        find_strong_host(world, player, event->position);
    if (abs(cooldown_ticks - player_get_hop_cooldown(player)) <
        TICKS_PER_SECOND / 2)
        return; /* ignore key repeat from the previous hop */
    if (cooldown_ticks >= 0)
        log_add(log, STYLE_PLAIN, "The hop is still charging.");
    else if (strong_host)
        log_target_too_strong(log, world, event->subject, strong_host->species);
    else
        log_add(log, STYLE_PLAIN, "No body in reach: come within %d steps.",
                player_get_hop_range(player));
}

/* Includes species->description only at the first hop into `species_index`. */
static void log_hop(struct message_log *log, const struct species *species,
                    int species_index)
{
    const struct text_style style = {.color = species->color};
    if (mask_has(log->described_species, species_index))
        log_add(log, style, "You are the %s.", species->name);
    else
        log_add(log, style, "You are the %s: it %s.", species->name,
                species->description);
    log->described_species |= BIT(species_index);
}

static void log_revival(struct message_log *log, const struct level *level,
                        const struct player *player, const struct event *event)
{
    char species_name[SPECIES_LIST_SIZE];
    const int lives = player->progress.lives;
    format_species_list(&level->world.rules, BIT(event->subject), species_name);
    if (goals_has_unlimited_lives(&level->world))
        log_add(log, STYLE_ALERT, "You wake as %s.", species_name);
    else
        log_add(log, STYLE_ALERT, "You wake as %s, with %d %s left.",
                species_name, lives, lives == 1 ? "life" : "lives");
}

void log_goals(struct message_log *log, const struct world *world)
{
    char description[GOAL_TEXT_SIZE];
    goals_format_description(world, description);
    if (*description)
        log_add(log, STYLE_HINT, "%s", description);
}

static void log_perks(struct message_log *log, const struct player *player)
{
    char perks[PERK_LIST_SIZE];
    perks_format_names(player->progress.perks, perks);
    if (*perks)
        log_add(log, STYLE_PLAIN, "You have %s.", perks);
}

static void log_event(struct message_log *log, const struct level *level,
                      const struct player *player, const struct event *event)
{
    const struct world *world = &level->world;
    const int player_number = player_get_number(world, player);
    if (event->kind == EVENT_BODY_LOST
            ? event->object_player == player_number
            : event->kind == EVENT_HOP_ON_DEATH &&
                  event->subject_player == player_number)
        log_pin_messages(log, DEATH_PIN_TICKS);
    if (event->kind == EVENT_HIT && event->object_player == player_number)
        log_pin_messages(log, HIT_PIN_TICKS);
    /* Kinds from EVENT_BLOCKED, except EVENT_LEVEL, are logged only for
     * event->subject_player. */
    if (event->kind >= EVENT_BLOCKED && event->kind != EVENT_LEVEL &&
        event->subject_player != player_number)
        return;
    switch (event->kind) {
    case EVENT_HIT:
    case EVENT_NO_DAMAGE:
    case EVENT_DAZED:
    case EVENT_KILLED:
    case EVENT_INFECTED:
        log_attack(log, world, player, event);
        break;
    case EVENT_STARVED:
        if (event->object_player == player_get_number(world, player))
            log_add(log, STYLE_ALERT, "You starve.");
        break;
    case EVENT_BLOCKED:
        log_blocked_move(log, world, event->object);
        break;
    case EVENT_HOPPED:
        log_hop(log, &world->rules.species[event->object], event->object);
        break;
    case EVENT_HOP_FAILED:
        log_hop_failure(log, world, player, event);
        break;
    case EVENT_GEM:
        if (!world->mechanics
                 .gem_supply) /* respawning gems would flood the log */
            log_add(log, STYLE_SUCCESS, "You take a gem.");
        break;
    case EVENT_LEVEL:
        log_hide_messages(log);
        log_add(log, STYLE_BOLD, "%s %d%s%s.",
                level_is_dungeon(level) ? "Depth" : "Level",
                level->progress.depth, level->title ? ": " : "",
                level->title ? level->title : "");
        log_goals(log, world);
        log_perks(log, player);
        break;
    case EVENT_REVIVED:
        log_revival(log, level, player, event);
        break;
    case EVENT_EXTRA_LIFE:
        log_add(log, STYLE_SUCCESS, "Your gems buy a life.");
        break;
    default:
        break;
    }
}

void log_tick(struct message_log *log, const struct level *level,
              const struct player *player, const struct mind_registry *registry)
{
    for (int i = 0; i < level->world.events.count; i++)
        log_event(log, level, player, &level->world.events.items[i]);
    log_landmarks(log, &level->world, player, registry);
    log_mechanic_events(log, &level->world, player, registry);
}
