#include "view/mechanic_messages.h"

#include "view/offer.h"
#include "view/species_names.h"
#include "world/fog.h"
#include "world/mechanics/flood.h"
#include "world/mechanics/seals.h"

constexpr int EXPLANATION_RANGE = 5;
constexpr int OFFER_RANGE = 2;

enum topic : int {
    TOPIC_SHRINE,
    TOPIC_PLATE,
    TOPIC_SEAL,
    TOPIC_DUE_COUNT,
    TOPIC_SIEGE,
    TOPIC_FLOOD,
    TOPIC_MELEE,
    TOPIC_NEXT_MARK,
    TOPIC_ALLY,
    TOPIC_ALLY_JUMP,
    TOPIC_BURNOUT,
    TOPIC_GEM,
    TOPIC_HAZARD,
    TOPIC_GATE,
    TOPIC_IMMUNITY,
    TOPIC_COUNT
};

static void log_explanation_once(struct message_log *log, enum topic topic)
{
    /* clang-format off */
    static const char *const explanations[TOPIC_COUNT] = {
        [TOPIC_SHRINE]  = "A shrine: go near each $ to read it, and step on the one you want.",
        [TOPIC_PLATE]   = "Any body on a plate (0) holds a portcullis ([) open.",
        [TOPIC_SEAL]    = "This exit opens when your rival dies with no body to jump to.",
        [TOPIC_DUE_COUNT] = "This exit opens when the count at the bottom right reaches 0.",
        [TOPIC_SIEGE]   = "Shove a predator into a pit, or daze it, hop in, and turn it on the others.",
        [TOPIC_FLOOD]   = "This body survives the flood, but burns out four times as fast in it.",
        [TOPIC_MELEE]   = "Only heavy attacks show a !. A hunter next to you also strikes unannounced.",
        [TOPIC_NEXT_MARK] = "With several creatures in reach, press f to mark the next kind.",
        [TOPIC_ALLY]    = "An ally serves you for a while. You can always hop into one.",
        [TOPIC_ALLY_JUMP] = "An ally is a spare life: if you die with the hop charged, you jump to it.",
        [TOPIC_BURNOUT] = "From here on, bodies burn out: hop before the timer ends.",
        [TOPIC_GATE]    = "Face a gate to mark a body that passes it. There is always a second way on.",
        [TOPIC_IMMUNITY] = "After a daze, your rival resists dazes and shoves for two seconds.",
        [TOPIC_GEM]     = "Each gem heals a point, and puts off the burnout.",
        [TOPIC_HAZARD]  = "Shove or scare a creature into ground it cannot cross, and it dies."};
    /* clang-format on */
    if (!mask_has(log->explained_topics, topic))
        log_add(log, STYLE_HINT, "%s", explanations[topic]);
    log->explained_topics |= BIT(topic);
}

static void explain_nearby_tiles(struct message_log *log,
                                 const struct world *world,
                                 const struct player *player,
                                 const struct actor *body)
{
    if (!world->mechanics.has_hazards && !world->fixtures.count)
        return;
    uint64_t tile_mask = 0;
    for (int dy = -EXPLANATION_RANGE; dy <= EXPLANATION_RANGE; dy++) {
        for (int dx = -EXPLANATION_RANGE; dx <= EXPLANATION_RANGE; dx++) {
            const struct point position =
                point_make(body->position.x + dx, body->position.y + dy);
            if (grid_contains(&world->tiles, position) &&
                fov_contains(&player->fov, position))
                tile_mask |= BIT(grid_get_kind(&world->tiles, position));
        }
    }
    if (mask_has(tile_mask, TILE_SHRINE))
        log_explanation_once(log, TOPIC_SHRINE);
    else if (tile_mask & (BIT(TILE_PLATE) | BIT(TILE_PORTCULLIS)))
        log_explanation_once(log, TOPIC_PLATE);
    else if (mask_has(tile_mask, TILE_SEALED_EXIT) && has_living_rival(world))
        log_explanation_once(log, TOPIC_SEAL);
    else if (mask_has(tile_mask, TILE_SEALED_EXIT) &&
             (get_due_gem_count(world) || get_due_defeat_count(world)))
        log_explanation_once(log, TOPIC_DUE_COUNT);
    else if (tile_mask & TILES_DEADLY && world->mechanics.has_hazards &&
             actor_get_species(world, body)->act.max_daze_size)
        log_explanation_once(log, TOPIC_HAZARD);
}

/* Returns the nearest offer within OFFER_RANGE of `origin`, or nullptr. */
static const struct fixture *find_nearest_offer(const struct world *world,
                                                struct point origin)
{
    const struct fixture *nearest = nullptr;
    for (int i = 0; i < world->fixtures.count; i++) {
        const struct fixture *fixture = &world->fixtures.items[i];
        if (fixture_is_offer(fixture) &&
            point_is_within(origin, fixture->position, OFFER_RANGE) &&
            (!nearest || squared_distance(origin, fixture->position) <
                             squared_distance(origin, nearest->position)))
            nearest = fixture;
    }
    return nearest;
}

/* Logs `offer` unless it is nullptr or equals that of the previous call. */
static void log_offer(struct message_log *log, const struct fixture *offer,
                      int spare_mind, const struct ruleset *rules,
                      const struct mind_registry *registry)
{
    const struct offer_text text =
        offer ? offer_get_text(offer, rules, registry) : (struct offer_text){};
    const bool is_replacement = offer && offer->mind && spare_mind;
    /* An offer stays the newest message while the body is near it. */
    if (offer && (text.name != log->described_offer ||
                  log->messages[log->count - 1].timestamp == log->tick_count))
        log_add(log, STYLE_ACCENT, "$ %s%s%s: %s%s.", text.name,
                is_replacement ? ", in place of " : "",
                is_replacement ? minds_get_name(registry, rules, spare_mind)
                               : "",
                offer->mind ? "each body you leave " : "", text.description);
    log->described_offer = text.name;
}

static bool has_hopped(const struct world *world, int player_number)
{
    for (int i = 0; i < world->events.count; i++)
        if (world->events.items[i].kind == EVENT_HOPPED &&
            world->events.items[i].subject_player == player_number)
            return true;
    return false;
}

/* Logs an event whose subject is the player's body. */
static void log_own_action(struct message_log *log, const struct world *world,
                           const char *spare_description,
                           const struct event *event)
{
    switch (event->kind) {
    case EVENT_RECRUITED:
        /* With a spare mind every hop recruits, so this is logged only once. */
        if (!mask_has(log->explained_topics, TOPIC_ALLY) ||
            !has_hopped(world, event->subject_player))
            log_add(log, STYLE_SUCCESS, "The %s is your ally.",
                    get_species_name(&world->rules, event->object));
        log_explanation_once(log, TOPIC_ALLY);
        if (world->mechanics.has_mercy)
            log_explanation_once(log, TOPIC_ALLY_JUMP);
        break;
    case EVENT_BLOCKED:
        if (world->mechanics.has_selection && world->fixtures.count &&
            event->object < world->rules.tile_count &&
            ruleset_get_passing_species(&world->rules, event->object))
            log_explanation_once(log, TOPIC_GATE);
        break;
    case EVENT_DAZED:
        if (event->object_player &&
            world->players[event->object_player - 1].is_rival)
            log_explanation_once(log, TOPIC_IMMUNITY);
        break;
    case EVENT_HOPPED:
        if (world->mechanics.has_selection)
            log_explanation_once(log, TOPIC_NEXT_MARK);
        if (get_due_defeat_count(world) &&
            world->rules.species[event->object].prey_mask &&
            world->defeat_count == log->defeat_count)
            log_add(log, STYLE_PLAIN,
                    "This body does not count: it is not fresh from a nest.");
        break;
    case EVENT_ALLY_EXPIRED:
        log_add_throttled(log, "An ally is wild again.");
        break;
    case EVENT_MIND_TAKEN:
        log_add(log, STYLE_SUCCESS, "Each body you leave now %s.",
                spare_description);
        break;
    case EVENT_PERK_TAKEN:
        log_add(log, STYLE_SUCCESS, "You take %s: %s.",
                perk_definitions[event->object].name,
                perk_definitions[event->object].description);
        break;
    case EVENT_BURNOUT_NEAR:
        log_add(log, STYLE_ALERT, "This body is burning out: find another.");
        break;
    case EVENT_HOP_ON_DEATH:
        log_add(
            log, STYLE_ALERT,
            "Your body is lost, but you jump into the %s: no life is spent.",
            get_species_name(&world->rules, event->object));
        break;
    case EVENT_GEM:
        if (world->mechanics.burnout_seconds)
            log_explanation_once(log, TOPIC_GEM);
        break;
    default:
        break;
    }
}

/* Logs an event that targets, or is visible to, the player. */
static void log_observation(struct message_log *log, const struct world *world,
                            const struct player *player,
                            const struct event *event)
{
    const bool is_victim =
        event->object_player == player_get_number(world, player);
    const bool is_visible = player_can_see(player, event->position);
    if (event->kind == EVENT_BURNED && is_victim)
        log_add(log, STYLE_ALERT, "Your body burns. Hop, or take a gem!");
    else if (event->kind == EVENT_HIT && is_victim &&
             world->mechanics.has_mercy)
        log_explanation_once(log, TOPIC_MELEE);
    else if (event->kind == EVENT_SWEPT && is_victim)
        log_add(log, STYLE_ALERT,
                "The flood hurts you, and sweeps you on. Run east!");
    else if (event->kind == EVENT_SPARED && is_victim)
        log_add(log, STYLE_ALERT, "The %s all but kills you. %s!",
                get_species_name(&world->rules, event->subject),
                world->tick < player->hop_ready_tick || player->mark == NO_ACTOR
                    ? "Run"
                    : "Hop");
    else if (event->kind == EVENT_WARDED && is_victim)
        log_add(log, STYLE_PLAIN, "Your ward stops the %s.",
                get_species_name(&world->rules, event->subject));
    else if (event->kind == EVENT_WARDED && is_visible && event->object_player)
        log_add(log, STYLE_PLAIN, "The %s's ward stops the blow.",
                world->players[event->object_player - 1].is_rival
                    ? "rival"
                    : get_species_name(&world->rules, event->object));
    else if (event->kind == EVENT_FELL && is_visible)
        log_add(
            log, is_victim ? STYLE_ALERT : STYLE_PLAIN,
            "The %s is driven into the %s.",
            get_species_name(&world->rules, event->object),
            world->rules.tiles[grid_get_kind(&world->tiles, event->position)]
                .display_name);
    else if (event->kind == EVENT_PORTCULLIS && is_visible)
        log_add_throttled(log, "A portcullis lifts.");
    else if (event->kind == EVENT_UNSEALED)
        log_add(log, STYLE_SUCCESS, "The seal breaks: the exit is open.");
    else if (event->kind == EVENT_HOPPED && is_visible &&
             event->subject_player &&
             world->players[event->subject_player - 1].is_rival &&
             !player->is_rival)
        log_add(log, STYLE_ALERT, "Your rival jumps into the %s.",
                get_species_name(&world->rules, event->object));
}

void log_mechanic_events(struct message_log *log, const struct world *world,
                         const struct player *player,
                         const struct mind_registry *registry)
{
    for (int i = 0; i < world->events.count; i++) {
        const struct event *event = &world->events.items[i];
        if (event->subject_player == player_get_number(world, player))
            log_own_action(
                log, world,
                registry->minds[player->progress.spare_mind].description,
                event);
        log_observation(log, world, player, event);
    }
    log->defeat_count = world->defeat_count;
    const struct actor *body = player_get_body(world, player);
    if (!body)
        return;
    if (world->mechanics.burnout_seconds)
        log_explanation_once(log, TOPIC_BURNOUT);
    if (flood_get_lead(world, body->position) < 0)
        log_explanation_once(log, TOPIC_FLOOD);
    if (get_due_defeat_count(world))
        log_explanation_once(log, TOPIC_SIEGE);
    explain_nearby_tiles(log, world, player, body);
    log_offer(log, find_nearest_offer(world, body->position),
              player->progress.spare_mind, &world->rules, registry);
}
