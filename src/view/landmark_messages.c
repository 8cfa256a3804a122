#include "view/landmark_messages.h"

#include "base/text.h"
#include "view/offer.h"
#include "world/mechanics/fixtures.h"
#include "world/mechanics/seals.h"

constexpr int OFFER_LIST_SIZE = 160;
constexpr int EXIT_RANGE = 3;

/* Bit indexes in message_log.described_landmarks. Indexes below THEME_COUNT are
 * themes. */
enum : int { LANDMARK_SHRINE = THEME_COUNT, LANDMARK_RIVAL };

/* Sets bit `landmark` of log->described_landmarks. Returns true if it was
 * clear. */
static bool mark_described(struct message_log *log, int landmark)
{
    const bool is_new = !mask_has(log->described_landmarks, landmark);
    log->described_landmarks |= BIT(landmark);
    return is_new;
}

/* Describes the level that `exit` leads to, and the perk that it announces. */
static void describe_exit(struct message_log *log, const struct fixture *exit)
{
    const struct level_trait *quest = &quest_definitions[exit->quest];
    const struct level_trait *modifier = &modifier_definitions[exit->modifier];
    if (theme_is_selectable(exit->theme))
        log_add(log, STYLE_ACCENT, "> %s (%s): %s.", theme_names[exit->theme],
                quest->name, quest->description);
    else
        log_add(log, STYLE_ACCENT, "> %s: your rival and the way out.",
                theme_names[exit->theme]);
    if (exit->modifier)
        log_add(log, STYLE_ACCENT, "With %s: %s.", modifier->name,
                modifier->description);
    if (exit->perk)
        log_add(log, STYLE_ACCENT, "Its shrine has %s: %s.",
                perk_definitions[exit->perk].name,
                perk_definitions[exit->perk].description);
}

static void describe_exits(struct message_log *log, const struct world *world)
{
    for (int i = 0; i < world->fixtures.count; i++) {
        const struct fixture *fixture = &world->fixtures.items[i];
        if (fixture->theme && mark_described(log, fixture->theme))
            describe_exit(log, fixture);
    }
}

/* Describes an exit again when it becomes the nearest within EXIT_RANGE. */
static void describe_near_exit(struct message_log *log,
                               const struct world *world,
                               const struct actor *body)
{
    const struct fixture *nearest = nullptr;
    for (int i = 0; i < world->fixtures.count; i++) {
        const struct fixture *exit = &world->fixtures.items[i];
        if (exit->theme &&
            point_is_within(body->position, exit->position, EXIT_RANGE) &&
            grid_get_kind(&world->tiles, exit->position) == TILE_EXIT &&
            (!nearest ||
             squared_distance(body->position, exit->position) <
                 squared_distance(body->position, nearest->position)))
            nearest = exit;
    }
    if (nearest && nearest->theme != log->near_exit_theme)
        describe_exit(log, nearest);
    log->near_exit_theme = nearest ? nearest->theme : THEME_NONE;
}

static void log_offers(struct message_log *log, const struct world *world,
                       int group, const struct mind_registry *registry)
{
    char names[OFFER_LIST_SIZE] = "";
    for (int i = 0; i < world->fixtures.count; i++) {
        const struct fixture *offer = &world->fixtures.items[i];
        if (offer->group == group && fixture_is_offer(offer))
            text_append(names, sizeof names, "%s%s", *names ? ", " : "",
                        offer_get_text(offer, &world->rules, registry).name);
    }
    log_add(log, STYLE_ACCENT, "A shrine ($) offers one of: %s.", names);
}

static void describe_rival(struct message_log *log, const struct player *rival)
{
    char perks[PERK_LIST_SIZE];
    perks_format_names(rival->progress.perks, perks);
    log_add(log, STYLE_HINT,
            "Your rival (@) jumps to a body nearby when it dies. Walk into it "
            "to strike.");
    if (*perks)
        log_add(log, STYLE_HINT, "It has %s.%s", perks,
                player_has_perk(rival, PERK_BACKLASH)
                    ? " Daze it first, or it strikes back."
                    : "");
}

void log_landmarks(struct message_log *log, const struct world *world,
                   const struct player *player,
                   const struct mind_registry *registry)
{
    if (world_has_event(world, EVENT_LEVEL))
        log->described_landmarks = 0;
    if (!player_get_body(world, player))
        return;
    for (int i = 0; i < world->fixtures.count; i++) {
        const struct fixture *fixture = &world->fixtures.items[i];
        if (!fov_contains(&player->fov, fixture->position))
            continue;
        /* So many rows of text would hide a fight. */
        if (fixture->theme && !has_living_rival(world) &&
            !get_due_defeat_count(world))
            describe_exits(log, world);
        if (fixture_is_offer(fixture) && mark_described(log, LANDMARK_SHRINE))
            log_offers(log, world, fixture->group, registry);
    }
    describe_near_exit(log, world, player_get_body(world, player));
    for (int i = 0; i < world->player_count && !player->is_rival; i++) {
        const struct actor *body = player_get_body(world, &world->players[i]);
        if (body && world->players[i].is_rival &&
            fov_contains(&player->fov, body->position) &&
            mark_described(log, LANDMARK_RIVAL))
            describe_rival(log, &world->players[i]);
    }
}
