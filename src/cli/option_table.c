#include "cli/option_table.h"

#define SINGLE_RUN_COMMANDS                                                    \
    (BIT(COMMAND_PLAY) | BIT(COMMAND_HEADLESS) | BIT(COMMAND_PRINT))
#define LOADING_COMMANDS                                                       \
    (SINGLE_RUN_COMMANDS | BIT(COMMAND_SEEDS) | BIT(COMMAND_CHECK))
#define SHARED_COMMANDS                                                        \
    (BIT(COMMAND_JOIN_GAME) | BIT(COMMAND_WATCH_GAME) | BIT(COMMAND_LOBBY))
#define CREATING_COMMANDS (LOADING_COMMANDS | BIT(COMMAND_JOIN_GAME))
#define SUMMARY_COMMANDS (BIT(COMMAND_HEADLESS) | BIT(COMMAND_SEEDS))
#define GRID_COMMANDS (BIT(COMMAND_PRINT) | BIT(COMMAND_PRINT_REPLAY))

/* clang-format off */
const struct option_definition option_table[OPT_COUNT] = {
    [OPT_NEW] = {
        .heading = "Playing",
        .name = "new", .description = "start a new dungeon",
        .valid_commands = LOADING_COMMANDS, .conflicting_options = BIT(OPT_MAP)},
    [OPT_RESUME] = {
        .name = "resume",
        .description = "resume the latest unfinished game of any kind",
        .valid_commands = BIT(COMMAND_PLAY),
        .conflicting_options = BIT(OPT_MAP) | BIT(OPT_NEW) | BIT(OPT_SEED) |
                    BIT(OPT_DIFFICULTY) | BIT(OPT_LEVEL) | BIT(OPT_SPAWN) | BIT(OPT_START) |
                    BIT(OPT_EXIT) | BIT(OPT_LEGEND) | BIT(OPT_PLAYER) | BIT(OPT_SCENARIO)},
    [OPT_DAILY] = {
        .name = "daily", .description = "start or resume today's dungeon, the same for everyone",
        .valid_commands = LOADING_COMMANDS & ~BIT(COMMAND_SEEDS),
        .conflicting_options = BIT(OPT_MAP) | BIT(OPT_RESUME) | BIT(OPT_SEED) | BIT(OPT_LEVEL) |
                    BIT(OPT_DIFFICULTY) | BIT(OPT_SPAWN) | BIT(OPT_START) | BIT(OPT_EXIT)},
    [OPT_DIFFICULTY] = {
        .name = "difficulty", .value_name = "N",
        .description = "start a new dungeon at difficulty 1 to 5",
        .valid_commands = CREATING_COMMANDS, .conflicting_options = BIT(OPT_MAP),
        .is_world_setting = true},
    [OPT_TURNS] = {
        .name = "turns", .description = "advance time only when the player acts",
        .valid_commands = BIT(COMMAND_PLAY)},
    [OPT_JOIN] = {
        .heading = "Shared games",
        .name = "join", .value_name = "NAME",
        .description = "join or resume that game, or start it from MAP",
        .valid_commands = BIT(COMMAND_JOIN_GAME)},
    [OPT_WATCH] = {
        .name = "watch", .value_name = "NAME",
        .description = "watch that game; Tab follows the next player",
        .valid_commands = BIT(COMMAND_WATCH_GAME)},
    [OPT_LOBBY] = {
        .name = "lobby", .description = "open a menu of games, for a public account",
        .valid_commands = BIT(COMMAND_LOBBY)},
    [OPT_NAME] = {
        .name = "name", .value_name = "NAME",
        .description = "set your player name; the default is the login name",
        .valid_commands = SHARED_COMMANDS | BIT(COMMAND_PLAY)},
    [OPT_SHARE_DIR] = {
        .name = "share-dir", .value_name = "DIR",
        .description = "keep shared games in DIR, to play across accounts",
        .valid_commands = SHARED_COMMANDS | BIT(COMMAND_LIST) | BIT(COMMAND_SCORES),
        .required_options = BIT(OPT_JOIN) | BIT(OPT_WATCH) | BIT(OPT_LOBBY) | BIT(OPT_LIST) |
                            BIT(OPT_SCORES)},
    [OPT_SEED] = {
        .heading = "World settings",
        .name = "seed", .value_name = "N",
        .description = "start a new game from this random seed",
        .valid_commands = CREATING_COMMANDS & ~BIT(COMMAND_SEEDS), .is_world_setting = true},
    [OPT_LEVEL] = {
        .name = "level", .value_name = "N",
        .description = "play only level N of the dungeon or of a campaign",
        .valid_commands = CREATING_COMMANDS, .is_world_setting = true},
    [OPT_MIND] = {
        .name = "mind", .value_name = "WHO=MIND",
        .description = "give a mind to player, a species or all; repeatable",
        .valid_commands = CREATING_COMMANDS, .is_world_setting = true},
    [OPT_PLAYER] = {
        .name = "player", .value_name = "NAME=MIND",
        .description = "define a player, replacing the map's; repeatable",
        .valid_commands = LOADING_COMMANDS, .is_world_setting = true},
    [OPT_SPAWN] = {
        .name = "spawn", .value_name = "SPECIES=N",
        .description = "add N creatures on free cells; repeatable",
        .valid_commands = CREATING_COMMANDS, .is_world_setting = true},
    [OPT_START] = {
        .name = "start", .value_name = "X,Y",
        .description = "place the player; column and row from 0, top left",
        .valid_commands = CREATING_COMMANDS, .is_world_setting = true},
    [OPT_EXIT] = {
        .name = "exit", .value_name = "X,Y", .description = "place the only exit",
        .valid_commands = CREATING_COMMANDS, .is_world_setting = true},
    [OPT_LEGEND] = {
        .name = "legend", .value_name = "GLYPHS=THING",
        .description = "read glyphs as a tile, species or player; repeatable",
        .valid_commands = CREATING_COMMANDS, .required_options = BIT(OPT_MAP), .is_world_setting = true},
    [OPT_SCENARIO] = {
        .name = "scenario", .value_name = "FILE",
        .description = "add a crowd with goals from a Moving AI .scen file",
        .valid_commands = LOADING_COMMANDS, .required_options = BIT(OPT_MAP),
        .conflicting_options = BIT(OPT_START)},
    [OPT_AGENTS] = {
        .name = "agents", .value_name = "N", .description = "use only the scenario's first N lines",
        .valid_commands = LOADING_COMMANDS, .required_options = BIT(OPT_SCENARIO)},
    [OPT_FOG] = {
        .name = "fog", .description = "hide what the player has not seen",
        .valid_commands = CREATING_COMMANDS, .is_world_setting = true},
    [OPT_HEADLESS] = {
        .heading = "Without a terminal",
        .name = "headless",
        .description = "run at full speed, and print a summary in JSON",
        .valid_commands = SUMMARY_COMMANDS | GRID_COMMANDS | BIT(COMMAND_JOIN_GAME)},
    [OPT_TICKS] = {
        .name = "ticks", .value_name = "N",
        .description = "stop after N more ticks; a second has 30",
        .valid_commands = SUMMARY_COMMANDS | GRID_COMMANDS,
        .required_options = BIT(OPT_HEADLESS) | BIT(OPT_EVERY) | BIT(OPT_SEEDS) |
                 BIT(OPT_PRINT) | BIT(OPT_TRACE)},
    [OPT_EVERY] = {
        .name = "every", .value_name = "N", .description = "print a summary every N ticks",
        .valid_commands = SUMMARY_COMMANDS},
    [OPT_SEEDS] = {
        .name = "seeds", .value_name = "A-B",
        .description = "run each seed, and print the summaries in seed order",
        .valid_commands = BIT(COMMAND_SEEDS)},
    [OPT_JOBS] = {
        .name = "jobs", .value_name = "N", .description = "run N seeds at a time",
        .valid_commands = BIT(COMMAND_SEEDS), .required_options = BIT(OPT_SEEDS)},
    [OPT_PRINT] = {
        .name = "print", .description = "print the whole grid, after --ticks",
        .valid_commands = GRID_COMMANDS},
    [OPT_CHECK] = {
        .name = "check",
        .description = "report how MAP was parsed, and whether it can be won",
        .valid_commands = BIT(COMMAND_CHECK)},
    [OPT_BOT] = {
        .heading = "Bots and files",
        .name = "bot", .value_name = "NAME=COMMAND",
        .description = "run COMMAND as the mind NAME; repeatable",
        .valid_commands = CREATING_COMMANDS},
    [OPT_BOT_TIMEOUT] = {
        .name = "bot-timeout", .value_name = "SECONDS",
        .description = "limit a bot's response time (default 10; 0 for none)",
        .valid_commands = CREATING_COMMANDS & ~BIT(COMMAND_CHECK), .required_options = BIT(OPT_BOT)},
    [OPT_WRITE] = {
        .name = "write", .value_name = "FILE",
        .description = "write the world at the end; - is standard output",
        .valid_commands = SINGLE_RUN_COMMANDS},
    [OPT_RECORD] = {
        .name = "record", .value_name = "FILE", .description = "record the game, for --replay",
        .valid_commands = SINGLE_RUN_COMMANDS},
    [OPT_TRACE] = {
        .name = "trace", .value_name = "FILE",
        .description = "write each change to a creature as CSV; - is stdout",
        .valid_commands = SINGLE_RUN_COMMANDS | BIT(COMMAND_PRINT_REPLAY)},
    [OPT_FORCE] = {
        .name = "force", .description = "let --write, --record and --trace replace any file",
        .valid_commands = SINGLE_RUN_COMMANDS | BIT(COMMAND_PRINT_REPLAY),
        .required_options = BIT(OPT_WRITE) | BIT(OPT_RECORD) | BIT(OPT_TRACE)},
    [OPT_REPLAY] = {
        .name = "replay", .value_name = "FILE",
        .description = "watch a recording, or --print it at --ticks",
        .valid_commands = BIT(COMMAND_REPLAY) | BIT(COMMAND_PRINT_REPLAY)},
    [OPT_SCORES] = {
        .heading = "Information",
        .name = "scores", .description = "show the finished dungeons, best first",
        .valid_commands = BIT(COMMAND_SCORES)},
    [OPT_LIST] = {
        .name = "list",
        .description = "show the built-in maps, bodies, tiles, minds, saves",
        .valid_commands = BIT(COMMAND_LIST)},
    [OPT_HELP] = {.name = "help", .description = "show this help"},
    [OPT_VERSION] = {.name = "version", .description = "show the version"},
    [OPT_MAP] = {.name = "a MAP", .valid_commands = CREATING_COMMANDS},
};
/* clang-format on */

void options_print_help(FILE *output)
{
    fputs("Usage: bodyhop [OPTION]... [MAP]\n"
          "Hop from body to body, or hand any creature to an AI and watch.\n\n"
          "MAP is a file, - for standard input, or a built-in name. Without "
          "one, bodyhop\n"
          "resumes the latest unfinished dungeon, or starts a new one. "
          "New here? Try\n"
          "'bodyhop tutorial'. In the game, ? shows the keys.\n",
          output);
    for (const struct option_definition *option = option_table;
         option->description; option++) {
        if (option->heading)
            fprintf(output, "\n%s:\n", option->heading);
        const int width = fprintf(output, "  --%s %s", option->name,
                                  option->value_name ? option->value_name : "");
        fprintf(output, "%*s%s\n", 25 - width, "", option->description);
    }
    fputs("\nExit status: 0 won or lost; 1 an invalid file, a failure or a "
          "failed --check;\n"
          "2 a usage error.\n\n"
          "Manuals:\n"
          "  bodyhop(6)         options, rules, keys, the sandbox and saves\n"
          "  bodyhop(5)         maps, world files and campaigns\n"
          "  bodyhop-server(7)  shared games and hosting\n"
          "  bodyhop-bots(7)    bots, batches and recordings\n",
          output);
}
