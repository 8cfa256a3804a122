#include "mapgen/dungeon_route.h"

#include "base/random.h"
#include "mapgen/dungeon_tuning.h"

/* The first quest after the introduction has the usual rules. */
constexpr int MIN_MODIFIER_DEPTH = 3;

/* The values of one kind that a route has had. */
struct usage {
    uint64_t all;
    uint64_t recent; /* on the current level, or at its other exit */
};

static void add_usage(struct usage *usage, int value, bool is_recent)
{
    usage->all |= BIT(value);
    usage->recent |= is_recent ? BIT(value) : 0;
}

/* Returns a random bit of `candidates`: an unused one, else one that is not
 * recent, else any. Adds it to `usage`. */
static uint8_t choose_least_used(struct random *random, uint64_t candidates,
                                 struct usage *usage)
{
    if (candidates & ~usage->all)
        candidates &= ~usage->all;
    else if (candidates & ~usage->recent)
        candidates &= ~usage->recent;
    const int value = random_choose_bit(random, candidates);
    add_usage(usage, value, true);
    return (uint8_t)value;
}

static uint64_t get_quests_at_depth(int depth)
{
    uint64_t quests = 0;
    for (int quest = 0; quest < QUEST_COUNT; quest++)
        if (depth >= dungeon_tuning.quests[quest].min_depth &&
            depth <= dungeon_tuning.quests[quest].max_depth)
            quests |= BIT(quest);
    return quests;
}

/* The last selectable depth has no alternative, so one quest is kept for it. */
static uint64_t get_offered_quests(uint64_t seed, int depth)
{
    constexpr int LAST_DEPTH = DUNGEON_DEPTHS - 1;
    const uint64_t reserved =
        BIT(random_choose_bit(&(struct random){hash_combine(seed, LAST_DEPTH)},
                              get_quests_at_depth(LAST_DEPTH)));
    return depth == LAST_DEPTH ? reserved
                               : get_quests_at_depth(depth) & ~reserved;
}

/* Sets the exits of the level at `depth`, from the levels down to it. */
static void choose_exits(struct route *route, uint64_t seed, int depth)
{
    route->exit_count = 0;
    if (depth >= DUNGEON_DEPTHS - 1) {
        route->exits[route->exit_count++] = (struct destination){
            .theme = depth < DUNGEON_DEPTHS ? THEME_SANCTUM : THEME_NONE};
        return;
    }
    struct usage themes = {}, quests = {}, modifiers = {};
    for (int i = 0; i < depth; i++) {
        const bool is_recent = i == depth - 1;
        add_usage(&themes, route->levels[i].theme, is_recent);
        add_usage(&modifiers, route->levels[i].modifier, is_recent);
        /* The gates of depth 1 are only an introduction. */
        if (i)
            add_usage(&quests, route->levels[i].quest, is_recent);
    }
    /* A second raid would repeat its set pieces, and the last level is a duel
     * too. */
    uint64_t offered_quests =
        get_offered_quests(seed, depth + 1) &
        ~(quests.all & (BIT(QUEST_RAID) | BIT(QUEST_DUEL)));
    struct random random = {
        hash_combine(hash_combine(seed, themes.all), quests.recent)};
    while (THEMES_SELECTABLE & ~themes.all && offered_quests &&
           route->exit_count < MAX_EXITS) {
        struct destination *exit = &route->exits[route->exit_count++];
        exit->theme = choose_least_used(&random, THEMES_SELECTABLE, &themes);
        exit->quest = choose_least_used(&random, offered_quests, &quests);
        offered_quests &= ~BIT(exit->quest);
        exit->modifier =
            depth + 1 < MIN_MODIFIER_DEPTH
                ? MODIFIER_NONE
                : choose_least_used(
                      &random, dungeon_tuning.quests[exit->quest].modifiers,
                      &modifiers);
    }
}

struct route dungeon_choose_route(uint64_t seed, const uint8_t *themes,
                                  int depth)
{
    struct route route = {.levels = {{.theme = THEME_CELLARS}}};
    choose_exits(&route, seed, 1);
    for (int i = 1; i < depth; i++) {
        route.levels[i] = route.exits[0];
        for (int j = 1; j < route.exit_count; j++)
            if (route.exits[j].theme == themes[i])
                route.levels[i] = route.exits[j];
        /* A save of release 1.0 has visited the themes in their own order. */
        if (i < DUNGEON_DEPTHS - 1 && theme_is_selectable(themes[i]))
            route.levels[i].theme = themes[i];
        choose_exits(&route, seed, i + 1);
    }
    return route;
}
