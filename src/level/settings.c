#include "level/settings.h"

#include "base/text.h"
#include "level/level.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

/* A setting's value. `left` and `right` are the parts around its last '='. */
struct setting_argument {
    const struct ruleset *rules;
    const char *value, *right;
    char left[4 * LEGEND_MAX_ENTRIES + 1];
    const struct mind_registry *registry;
    struct error *error;
};

const char *legend_get_value_name(const struct ruleset *rules, int legend_value)
{
    if (legend_value >= LEGEND_FIRST_SPECIES)
        return rules->species[legend_value - LEGEND_FIRST_SPECIES].name;
    return legend_value == LEGEND_PLAYER ? "player"
                                         : rules->tiles[legend_value].name;
}

/* Appends the names of the legend values from `first_value` upward to `error`.
 * Returns false. */
static bool append_legend_names(const struct ruleset *rules,
                                struct error *error, int first_value)
{
    for (int legend_value = first_value;
         legend_value < LEGEND_FIRST_SPECIES + rules->species_count;
         legend_value++)
        if (*legend_get_value_name(rules, legend_value))
            error_append(error, "%s%s", legend_value > first_value ? ", " : "",
                         legend_get_value_name(rules, legend_value));
    return false;
}

bool set_unknown_species_error(const struct ruleset *rules, struct error *error,
                               const char *name)
{
    error_set(error, "unknown species '%.60s'; expected one of: ", name);
    return append_legend_names(rules, error, LEGEND_FIRST_SPECIES);
}

static bool set_seed(struct settings *settings,
                     const struct setting_argument *argument)
{
    settings->has_seed = true;
    return parse_uint64(argument->value, &settings->seed) ||
           error_set(argument->error,
                     "'%.60s' is not an integer from 0 to %" PRIu64,
                     argument->value, UINT64_MAX);
}

static bool parse_bounded_int(const char *text, int min, int max, int *number,
                              struct error *error)
{
    int64_t parsed;
    if (!parse_int64(text, min, max, &parsed))
        return error_set(error, "'%.60s' is not an integer from %d to %d", text,
                         min, max);
    *number = (int)parsed;
    return true;
}

static bool set_level(struct settings *settings,
                      const struct setting_argument *argument)
{
    return parse_bounded_int(argument->value, 1, DUNGEON_DEPTHS,
                             &settings->depth, argument->error);
}

static bool set_difficulty(struct settings *settings,
                           const struct setting_argument *argument)
{
    return parse_bounded_int(argument->value, 1, DIFFICULTY_MAX,
                             &settings->difficulty, argument->error);
}

static bool set_mind(struct settings *settings,
                     const struct setting_argument *argument)
{
    const bool is_player = strcmp(argument->left, "player") == 0;
    const bool is_all = strcmp(argument->left, "all") == 0;
    const int target_species =
        ruleset_find_species(argument->rules, argument->left);
    const int mind =
        minds_find(argument->registry, argument->rules, argument->right);
    if (!is_player && !is_all && target_species < 0) {
        error_set(argument->error,
                  "unknown mind target '%.60s'; expected one of: all, ",
                  argument->left);
        return append_legend_names(argument->rules, argument->error,
                                   LEGEND_PLAYER);
    }
    if (mind < 0)
        return set_unknown_mind_error(argument->error, argument->right,
                                      argument->registry, argument->rules);
    if (is_player)
        settings->player_mind = mind;
    for (int species = 0; species < argument->rules->species_count; species++)
        if (is_all || species == target_species)
            settings->species_minds[species] = mind;
    return true;
}

static bool set_legend(struct settings *settings,
                       const struct setting_argument *argument)
{
    int legend_value =
        LEGEND_FIRST_SPECIES + argument->rules->species_count - 1;
    while (legend_value >= 0 &&
           (!*legend_get_value_name(argument->rules, legend_value) ||
            strcmp(legend_get_value_name(argument->rules, legend_value),
                   argument->right) != 0))
        legend_value--;
    if (legend_value < 0) {
        error_set(
            argument->error,
            "unknown legend value '%.60s'; expected one of: ", argument->right);
        return append_legend_names(argument->rules, argument->error, 0);
    }
    wchar_t codepoints[sizeof argument->left];
    size_t size = strlen(argument->left);
    const int count = (int)text_decode(argument->left, &size, codepoints, size);
    if (argument->left[size])
        return error_set(argument->error,
                         "invalid UTF-8 byte 0x%02X at offset %zu of GLYPHS",
                         (unsigned char)argument->left[size], size);
    if (settings->legend_count + count > LEGEND_MAX_ENTRIES)
        return error_set(argument->error,
                         "legend entry count %d exceeds the limit of %d",
                         settings->legend_count + count, LEGEND_MAX_ENTRIES);
    int64_t number;
    if (!parse_int64(argument->left, INT64_MIN, INT64_MAX, &number) ||
        (number >= 0 && number <= 9))
        number = 0;
    for (int i = 0; i < count; i++)
        settings->legend[settings->legend_count++] =
            (struct legend_entry){codepoints[i], legend_value, number};
    return true;
}

static bool set_spawn(struct settings *settings,
                      const struct setting_argument *argument)
{
    const int species = ruleset_find_species(argument->rules, argument->left);
    int count = 0;
    if (species < 0)
        return set_unknown_species_error(argument->rules, argument->error,
                                         argument->left);
    if (!parse_bounded_int(argument->right, 0, WORLD_MAX_ACTORS, &count,
                           argument->error))
        return false;
    if (settings->spawn_counts[species] != UNSET)
        count += settings->spawn_counts[species];
    settings->spawn_counts[species] = count;
    return count <= WORLD_MAX_ACTORS ||
           error_set(argument->error,
                     "total count %s=%d exceeds the limit of %d actors",
                     argument->left, count, WORLD_MAX_ACTORS);
}

static bool parse_position(const struct setting_argument *argument,
                           struct point *position)
{
    int x;
    int y;
    if (!parse_int_pair(argument->value, 0, WORLD_MAX_SIDE - 1, &x, &y))
        return error_set(
            argument->error,
            "invalid position '%.60s'; expected X,Y, each from 0 to %d",
            argument->value, WORLD_MAX_SIDE - 1);
    *position = point_make(x, y);
    return true;
}

static bool set_start(struct settings *settings,
                      const struct setting_argument *argument)
{
    return parse_position(argument, &settings->start);
}

static bool set_exit(struct settings *settings,
                     const struct setting_argument *argument)
{
    return parse_position(argument, &settings->exit);
}

static bool set_fog(struct settings *settings,
                    const struct setting_argument *argument)
{
    settings->has_fog = true;
    return !*argument->value ||
           error_set(argument->error,
                     "unexpected value '%.60s'; the setting takes no value",
                     argument->value);
}

/* The value is "none", NAME or NAME=MIND. */
static bool set_player(struct settings *settings,
                       const struct setting_argument *argument)
{
    const char *value = argument->value;
    const bool is_none = strcmp(value, "none") == 0;
    if (is_none ? settings->player_count > 0 : settings->player_count == 0)
        return error_set(argument->error,
                         "value '%.60s' conflicts with an earlier one: 'none' "
                         "cannot be combined with named players",
                         value);
    const int count = settings->player_count > 0 ? settings->player_count : 0;
    settings->player_count = count;
    if (is_none)
        return true;

    const size_t length = text_get_name_length(value);
    if (!length || length > TEXT_NAME_MAX_LENGTH ||
        (value[length] && value[length] != '='))
        return error_set(
            argument->error,
            "invalid value '%.60s'; expected NAME=MIND, with a NAME of 1 to %d "
            "characters from A-Z, a-z, 0-9, - and _",
            value, TEXT_NAME_MAX_LENGTH);
    struct player_setting player = {.mind = UNSET};
    memcpy(player.name, value, length);
    if (strcmp(player.name, "none") == 0)
        return error_set(argument->error, "player name 'none' is reserved");
    if (value[length]) {
        const char *mind_name = value + length + 1;
        player.mind =
            minds_find(argument->registry, argument->rules, mind_name);
        if (player.mind < 0)
            return set_unknown_mind_error(argument->error, mind_name,
                                          argument->registry, argument->rules);
    }
    for (int i = 0; i < count; i++)
        if (strcmp(settings->players[i].name, player.name) == 0)
            return error_set(argument->error,
                             "player name '%s' is already in use", player.name);
    if (count == PLAYER_MAX)
        return error_set(argument->error,
                         "player '%s' exceeds the limit of %d players",
                         player.name, PLAYER_MAX);
    settings->players[settings->player_count++] = player;
    return true;
}

static const struct setting_handler {
    const char *name;
    bool (*apply)(struct settings *settings,
                  const struct setting_argument *argument);
    const char *pair_syntax; /* nullptr unless the value is LEFT=RIGHT */
} handlers[] = {
    {"seed", set_seed, nullptr},
    {"level", set_level, nullptr},
    {"difficulty", set_difficulty, nullptr},
    {"mind", set_mind, "WHO=MIND, such as rat=sway"},
    {"legend", set_legend, "GLYPHS=THING, such as X=wall"},
    {"spawn", set_spawn, "SPECIES=N, such as rat=20"},
    {"start", set_start, nullptr},
    {"exit", set_exit, nullptr},
    {"fog", set_fog, nullptr},
    {"player", set_player, nullptr},
};

static bool split_argument(struct setting_argument *argument)
{
    const char *equals = strrchr(argument->value, '=');
    if (!equals || equals == argument->value ||
        (size_t)(equals - argument->value) >= sizeof argument->left)
        return false;
    memcpy(argument->left, argument->value, (size_t)(equals - argument->value));
    argument->right = equals + 1;
    return true;
}

bool settings_apply(struct settings *settings, const char *name,
                    const char *value, const struct ruleset *rules,
                    const struct mind_registry *registry, struct error *error)
{
    struct setting_argument argument = {.value = value ? value : "",
                                        .rules = rules,
                                        .registry = registry,
                                        .error = error};
    for (int i = 0; i < COUNT_OF(handlers); i++) {
        if (strcmp(handlers[i].name, name) != 0)
            continue;
        if (handlers[i].pair_syntax && !split_argument(&argument))
            return error_set(error, "invalid value '%.60s'; expected %s",
                             argument.value, handlers[i].pair_syntax);
        return handlers[i].apply(settings, &argument);
    }
    return error_set(error, "unknown setting '%.60s'", name);
}

void settings_init(struct settings *settings)
{
    *settings = (struct settings){.start = NO_POINT,
                                  .exit = NO_POINT,
                                  .player_mind = UNSET,
                                  .player_count = UNSET};
    for (int species = 0; species < SPECIES_MAX; species++)
        settings->species_minds[species] = settings->spawn_counts[species] =
            UNSET;
}

static void override_if_set(int *value, int override)
{
    if (override != UNSET)
        *value = override;
}

void settings_merge(struct settings *settings, const struct settings *overrides)
{
    if (overrides->has_seed)
        settings->seed = overrides->seed;
    if (overrides->depth)
        settings->depth = overrides->depth;
    if (point_is_valid(overrides->start))
        settings->start = overrides->start;
    if (point_is_valid(overrides->exit))
        settings->exit = overrides->exit;
    settings->has_seed |= overrides->has_seed;
    if (overrides->difficulty)
        settings->difficulty = overrides->difficulty;
    settings->is_daily |= overrides->is_daily;
    settings->has_fog |= overrides->has_fog;
    if (overrides->player_count != UNSET) {
        settings->player_count = overrides->player_count;
        memcpy(settings->players, overrides->players, sizeof settings->players);
        if (overrides->player_count && overrides->players[0].mind != UNSET)
            settings->player_mind = UNSET;
    }
    override_if_set(&settings->player_mind, overrides->player_mind);
    for (int species = 0; species < SPECIES_MAX; species++) {
        override_if_set(&settings->species_minds[species],
                        overrides->species_minds[species]);
        override_if_set(&settings->spawn_counts[species],
                        overrides->spawn_counts[species]);
    }
    assert(settings->legend_count + overrides->legend_count <=
           COUNT_OF(settings->legend));
    for (int i = 0; i < overrides->legend_count; i++)
        settings->legend[settings->legend_count++] = overrides->legend[i];
}
