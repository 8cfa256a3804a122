#include "cli/options.h"

#include "base/login.h"
#include "base/text.h"
#include "cli/option_table.h"
#include "storage/scores.h"

#include <getopt.h>
#include <string.h>

constexpr int DEFAULT_TIMEOUT_MS = 10000;
constexpr int MAX_TIMEOUT_SECONDS = 1'000'000;
/* getopt_long() returns this plus the option id. */
constexpr int OPTION_CODE_BASE = 256;

/* The options and operands in command-line order, with unparsed values. */
struct parsed_arguments {
    uint64_t given_options; /* mask of enum option_id */
    VECTOR(struct argument {
        int id;
        const char *value;
    })
    arguments;
};

static const char *get_option_prefix(int id)
{
    return id == OPT_MAP ? "" : "--";
}

/* Appends the options in `option_mask` to `error` as "--a, --b or --c". Always
 * returns false. */
static bool append_option_list(struct error *error, uint64_t option_mask)
{
    const char *separator = "";
    for (int id = 0; id < OPT_COUNT; id++) {
        if (!mask_has(option_mask, id))
            continue;
        error_append(error, "%s%s%s",
                     *separator && option_mask >> id == 1 ? " or " : separator,
                     get_option_prefix(id), option_table[id].name);
        separator = ", ";
    }
    return false;
}

static bool set_getopt_error(int code, const char *argument_text,
                             struct error *error)
{
    if (optopt >= OPTION_CODE_BASE) {
        const struct option_definition *option =
            &option_table[optopt - OPTION_CODE_BASE];
        return code == ':'
                   ? error_set(error, "--%s requires %s", option->name,
                               option->value_name)
                   : error_set(error, "--%s takes no value", option->name);
    }
    if (optopt)
        error_set(error, "unknown option -%c; choose from ", optopt);
    else
        error_set(error, "unknown or ambiguous option %.100s; choose from ",
                  argument_text);
    return append_option_list(error, BIT(OPT_MAP) - 1);
}

static bool add_argument(struct parsed_arguments *parsed, int id,
                         const char *value, struct error *error)
{
    if (id == OPT_MAP && mask_has(parsed->given_options, OPT_MAP))
        return error_set(
            error, "unexpected operand %s: at most one MAP is allowed", value);
    parsed->given_options |= BIT(id);
    VECTOR_PUSH(parsed->arguments) = (struct argument){id, value};
    return true;
}

static bool parse_arguments(struct parsed_arguments *parsed, int count,
                            char **argv, struct error *error)
{
    struct option long_options[OPT_COUNT] = {};
    for (int id = 0; id < OPT_MAP; id++)
        long_options[id] =
            (struct option){.name = option_table[id].name,
                            .has_arg = option_table[id].value_name != nullptr,
                            .val = OPTION_CODE_BASE + id};
    /* The leading "-" makes getopt_long() return operands in order, with code
     * 1. */
    for (int code; (code = getopt_long(count, argv, "-:h", long_options,
                                       nullptr)) != -1;) {
        if (code == '?' || code == ':')
            return set_getopt_error(code, argv[optind - 1], error);
        const int id = code == 1     ? OPT_MAP
                       : code == 'h' ? OPT_HELP
                                     : code - OPTION_CODE_BASE;
        if (!add_argument(parsed, id, optarg, error))
            return false;
    }
    for (; optind < count; optind++)
        if (!add_argument(parsed, OPT_MAP, argv[optind], error))
            return false;
    return true;
}

/* Sets `options->command` from the first matching rule. Returns the id of the
 * option that selected it. */
static int select_command(struct options *options, uint64_t given_options)
{
    static const struct {
        int id;
        enum cli_command command;
        uint64_t required_options;
    } rules[] = {{OPT_HELP, COMMAND_HELP, 0},
                 {OPT_VERSION, COMMAND_VERSION, 0},
                 {OPT_LIST, COMMAND_LIST, 0},
                 {OPT_SCORES, COMMAND_SCORES, 0},
                 {OPT_LOBBY, COMMAND_LOBBY, 0},
                 {OPT_JOIN, COMMAND_JOIN_GAME, 0},
                 {OPT_WATCH, COMMAND_WATCH_GAME, 0},
                 {OPT_REPLAY, COMMAND_PRINT_REPLAY, BIT(OPT_PRINT)},
                 {OPT_REPLAY, COMMAND_PRINT_REPLAY, BIT(OPT_TRACE)},
                 {OPT_REPLAY, COMMAND_REPLAY, 0},
                 {OPT_CHECK, COMMAND_CHECK, 0},
                 {OPT_SEEDS, COMMAND_SEEDS, 0},
                 {OPT_PRINT, COMMAND_PRINT, 0},
                 {OPT_HEADLESS, COMMAND_HEADLESS, 0},
                 {OPT_EVERY, COMMAND_HEADLESS, 0},
                 {OPT_TRACE, COMMAND_HEADLESS, BIT(OPT_TICKS)}};
    for (int i = 0; i < COUNT_OF(rules); i++) {
        if (mask_has(given_options, rules[i].id) &&
            !(rules[i].required_options & ~given_options)) {
            options->command = rules[i].command;
            return rules[i].id;
        }
    }
    options->command = COMMAND_PLAY;
    return OPT_MAP;
}

static bool check_option_conflicts(int id, uint64_t given_options,
                                   enum cli_command command,
                                   int selecting_option, struct error *error)
{
    const struct option_definition *option = &option_table[id];
    if (command == COMMAND_REPLAY && (id == OPT_TICKS || id == OPT_HEADLESS))
        return error_set(error, "--%s with --replay requires --print",
                         option->name);
    if (option->required_options &&
        !(option->required_options & given_options)) {
        error_set(error, "--%s requires ", option->name);
        return append_option_list(error, option->required_options);
    }
    const uint64_t conflicts = mask_has(option->valid_commands, (int)command)
                                   ? option->conflicting_options & given_options
                                   : BIT(selecting_option);
    if (!conflicts)
        return true;
    error_set(error, "%s%s conflicts with ", get_option_prefix(id),
              option->name);
    return append_option_list(error, conflicts);
}

static bool parse_count(int64_t *count, const char *value, int min, int max,
                        struct error *error)
{
    return parse_int64(value, min, max, count) ||
           error_set(error, "expected an integer from %d to %d", min, max);
}

static bool parse_seed_range(struct batch_config *batch, const char *value,
                             struct error *error)
{
    char *first = alloc_string(value);
    char *dash = strchr(first, '-');
    if (dash)
        *dash = '\0';
    const bool ok = parse_uint64(first, &batch->first_seed) &&
                    parse_uint64(dash ? dash + 1 : first, &batch->last_seed) &&
                    batch->first_seed <= batch->last_seed;
    free(first);
    return ok ||
           error_set(
               error,
               "expected a range FIRST-LAST with FIRST <= LAST, such as 1-100");
}

static bool parse_timeout(int64_t *timeout_ms, const char *value,
                          struct error *error)
{
    char *end = nullptr;
    const double seconds = strtod(value, &end);
    if (end == value || *end ||
        !(seconds >= 0 && seconds <= MAX_TIMEOUT_SECONDS))
        return error_set(error, "expected seconds from 0 (no timeout) to %d",
                         MAX_TIMEOUT_SECONDS);
    *timeout_ms = (int64_t)(seconds * 1000 + 0.999);
    return true;
}

static bool parse_path(const char **path, const char *value,
                       bool is_dash_allowed, struct error *error)
{
    *path = value;
    return (*value && (is_dash_allowed || strcmp(value, "-") != 0)) ||
           error_set(error, "expected a file path");
}

static bool parse_option_value(struct options *options,
                               struct argument argument, struct error *error)
{
    struct game_config *config = &options->config;
    struct batch_config *batch = &options->batch;
    switch (argument.id) {
    case OPT_TICKS:
        return parse_count(&batch->tick_limit, argument.value, 0,
                           WORLD_MAX_TICK, error);
    case OPT_EVERY:
        return parse_count(&batch->summary_interval, argument.value, 1,
                           WORLD_MAX_TICK, error);
    case OPT_JOBS:
        return parse_count(&batch->job_count, argument.value, 1, BATCH_MAX_JOBS,
                           error);
    case OPT_SEEDS:
        return parse_seed_range(batch, argument.value, error);
    case OPT_BOT:
        VECTOR_PUSH(config->bot_definitions) = argument.value;
        return true;
    case OPT_BOT_TIMEOUT:
        return parse_timeout(&config->bot_timeout_ms, argument.value, error);
    case OPT_WRITE:
        return parse_path(&config->write_path, argument.value, true, error);
    case OPT_RECORD:
        return parse_path(&config->record_path, argument.value, false, error);
    case OPT_TRACE:
        return parse_path(&config->trace_path, argument.value, true, error);
    case OPT_REPLAY:
        return parse_path(&options->replay_path, argument.value, true, error);
    case OPT_SCENARIO:
        return parse_path(&options->scenario_path, argument.value, false,
                          error);
    case OPT_AGENTS: {
        int64_t count = 0;
        const bool ok =
            parse_count(&count, argument.value, 1, WORLD_MAX_ACTORS, error);
        config->settings.agent_count = (int)count;
        return ok;
    }
    case OPT_JOIN:
    case OPT_WATCH:
        options->game_name = argument.value;
        return text_check_name("game", argument.value, error);
    case OPT_NAME:
        options->player_name = argument.value;
        return text_check_name("player", argument.value, error);
    case OPT_SHARE_DIR:
        return parse_path(&options->share_directory, argument.value, false,
                          error);
    case OPT_MAP:
        config->map = argument.value;
        return true;
    default:
        return true;
    }
}

/* Prefixes `error` with the name and value of `argument`. Always returns
 * false. */
static bool prefix_option_error(struct argument argument, struct error *error)
{
    return error_set(error, "--%s %.100s: %s", option_table[argument.id].name,
                     argument.value, error->message);
}

/* Parses --level for a MAP, whose limit is CAMPAIGN_MAX_LEVELS rather than the
 * dungeon depth. */
static bool parse_level_number(struct game_config *config,
                               struct argument argument, struct error *error)
{
    int64_t number;
    if (!parse_count(&number, argument.value, 1, CAMPAIGN_MAX_LEVELS, error))
        return prefix_option_error(argument, error);
    config->settings.depth = (int)number;
    return true;
}

/* Options that are applied after the map loads, because it may define the
 * species, tiles and minds that they name. */
constexpr uint64_t DEFERRED_OPTIONS =
    BIT(OPT_MIND) | BIT(OPT_PLAYER) | BIT(OPT_LEGEND) | BIT(OPT_SPAWN);

/* Applies or defers each world setting in `parsed`, and validates the --bot
 * definitions. */
static bool parse_world_settings(struct game_config *config,
                                 const struct parsed_arguments *parsed,
                                 struct error *error)
{
    struct ruleset rules;
    ruleset_init(&rules);
    struct game game;
    bool ok =
        setup_init_game(&game, config, error) ||
        prefix_option_error(
            (struct argument){
                OPT_BOT,
                config->bot_definitions
                    .items[game.registry.count - game.registry.built_in_count]},
            error);
    for (int i = 0; ok && i < parsed->arguments.count; i++) {
        const struct argument argument = parsed->arguments.items[i];
        const char *name = option_table[argument.id].name;
        if (mask_has(DEFERRED_OPTIONS, argument.id))
            VECTOR_PUSH(config->deferred_settings) =
                (struct setting_text){name, argument.value};
        else if (argument.id == OPT_LEVEL && config->map)
            ok = parse_level_number(config, argument, error);
        else if (option_table[argument.id].is_world_setting)
            ok = settings_apply(&config->settings, name, argument.value, &rules,
                                &game.registry, error) ||
                 prefix_option_error(argument, error);
    }
    config->settings.deferred = config->deferred_settings.items;
    config->settings.deferred_count = config->deferred_settings.count;
    game_free(&game);
    return ok;
}

static bool check_stdout_conflict(const struct options *options,
                                  struct error *error)
{
    const struct game_config *config = &options->config;
    const char *option = config_get_stdout_option(config);
    if (!option)
        return true;
    if (options->command == COMMAND_PLAY)
        return error_set(error, "--%s - requires --headless", option);
    const bool has_two_files = strcmp(option, "write") == 0 &&
                               config->trace_path &&
                               !is_file_path(config->trace_path);
    const char *other_option = options->batch.should_print_grid  ? "print"
                               : options->batch.summary_interval ? "every"
                               : has_two_files                   ? "trace -"
                                                                 : nullptr;
    return !other_option ||
           error_set(error, "--%s - and --%s both write to standard output",
                     option, other_option);
}

/* Rejects --join with more than one --bot, or with --headless and no --bot. */
static bool check_bot_client(const struct options *options,
                             uint64_t given_options, struct error *error)
{
    const int bot_count = options->config.bot_definitions.count;
    if (options->command != COMMAND_JOIN_GAME)
        return true;
    if (bot_count > 1)
        return error_set(
            error, "--join takes one --bot, not %d; run bodyhop once for each",
            bot_count);
    return bot_count || !mask_has(given_options, OPT_HEADLESS) ||
           error_set(error, "--join with --headless requires --bot");
}

/* The seed is the UTC date as the decimal number YYYYMMDD. */
void options_select_daily_dungeon(struct settings *settings)
{
    settings->seed = scores_get_daily_seed();
    settings->has_seed = settings->is_daily = true;
}

static bool interpret_arguments(struct options *options,
                                const struct parsed_arguments *parsed,
                                struct error *error)
{
    const uint64_t given_options = parsed->given_options;
    const int selecting_option = select_command(options, given_options);
    if (options->command == COMMAND_HELP || options->command == COMMAND_VERSION)
        return true;
    options->is_turn_based = mask_has(given_options, OPT_TURNS);
    options->config.is_forced = mask_has(given_options, OPT_FORCE);
    options->config.is_interactive = options->command == COMMAND_PLAY;
    options->should_resume = mask_has(given_options, OPT_RESUME);
    options->requires_new_game = given_options &
                                 option_table[OPT_RESUME].conflicting_options &
                                 ~BIT(OPT_MAP);
    if (mask_has(given_options, OPT_DAILY))
        options_select_daily_dungeon(&options->config.settings);
    options->batch.should_print_grid = mask_has(given_options, OPT_PRINT);
    if (options->batch.should_print_grid &&
        !mask_has(given_options, OPT_HEADLESS))
        options->batch.tick_limit = 0;

    for (int i = 0; i < parsed->arguments.count; i++) {
        const struct argument argument = parsed->arguments.items[i];
        if (!check_option_conflicts(argument.id, given_options,
                                    options->command, selecting_option, error))
            return false;
        if (!parse_option_value(options, argument, error))
            return prefix_option_error(argument, error);
    }
    return parse_world_settings(&options->config, parsed, error) &&
           check_bot_client(options, given_options, error) &&
           check_stdout_conflict(options, error);
}

bool options_parse(struct options *options, int count, char **argv,
                   struct error *error)
{
    *options =
        (struct options){.config = {.bot_timeout_ms = DEFAULT_TIMEOUT_MS},
                         .batch = {.tick_limit = UNSET, .job_count = 1}};
    settings_init(&options->config.settings);
    struct parsed_arguments parsed = {};
    const bool ok = parse_arguments(&parsed, count, argv, error) &&
                    interpret_arguments(options, &parsed, error);
    free(parsed.arguments.items);
    return ok;
}

bool options_read_scenario(struct options *options, struct error *error)
{
    if (!options->scenario_path)
        return true;
    options->config.settings.scenario = &options->scenario;
    return source_open_file(&options->scenario, options->scenario_path, error);
}

const char *options_get_player_name(const struct options *options,
                                    struct error *error)
{
    if (options->player_name)
        return options->player_name;
    const char *name = login_get_name(error);
    if (!name)
        error_append(error, "; choose a name with --name");
    return name;
}

void options_free(struct options *options)
{
    source_free(&options->scenario);
    free(options->config.bot_definitions.items);
    free(options->config.deferred_settings.items);
}
