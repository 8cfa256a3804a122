/* Every game is a shared game, so that it can be watched. A player's own games
 * have the player's name, and are in a subdirectory for each kind. The join
 * menu lists only the top directory, so others cannot enter them. */
#include "cli/lobby.h"

#include "base/file.h"
#include "base/text.h"
#include "cli/launcher.h"
#include "cli/shared_game.h"
#include "server/listing.h"
#include "storage/scores.h"
#include "term/terminal.h"
#include "ui/shared/menu.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

constexpr int MAX_SCORE_ROWS = 7;

enum game_kind : int {
    GAME_KIND_DUNGEON,
    GAME_KIND_DAILY,
    GAME_KIND_TUTORIAL,
    GAME_KIND_PUZZLES,
    GAME_KIND_PUBLIC,
    GAME_KIND_COUNT
};

static const struct {
    const char *name, *map;
} game_kinds[GAME_KIND_COUNT] = {
    [GAME_KIND_DUNGEON] = {"dungeon", nullptr},
    [GAME_KIND_DAILY] = {"daily", nullptr},
    [GAME_KIND_TUTORIAL] = {"tutorial", "tutorial"},
    [GAME_KIND_PUZZLES] = {"puzzles", "puzzles"},
    [GAME_KIND_PUBLIC] = {"shared", nullptr}};

/* Public games that are always listed, and are created on the first join. */
static const struct {
    const char *name, *map, *description;
} default_games[] = {{"arena", "arena", "a three-minute match for gems"},
                     {"together", nullptr, "the dungeon, as a team"}};

struct lobby {
    const struct options *options;
    const char *player_name;
    char *directory;
    struct error error; /* of the last action; empty if it succeeded */
};

/* One game in the join or watch menu. */
struct game_choice {
    enum game_kind kind;
    char name[PLAYER_NAME_SIZE];
    const char *map;
};

struct game_menu {
    struct lobby_menu menu;
    VECTOR(struct game_choice) choices; /* parallel to menu.items */
};

/* The caller frees the result. */
static char *get_kind_directory(const struct lobby *lobby, enum game_kind kind)
{
    if (kind == GAME_KIND_PUBLIC)
        return alloc_string(lobby->directory);
    if (kind == GAME_KIND_DAILY)
        return format_string("%s/daily-%" PRIu64, lobby->directory,
                             scores_get_daily_seed());
    return format_string("%s/%s", lobby->directory, game_kinds[kind].name);
}

static void enter_game(struct lobby *lobby, enum game_kind kind,
                       const char *name, const char *map, bool is_watcher)
{
    struct game_config config = lobby->options->config;
    config.map = map;
    config.score_directory =
        lobby->options->share_directory ? lobby->directory : nullptr;
    if (kind == GAME_KIND_DAILY)
        options_select_daily_dungeon(&config.settings);
    char *directory = get_kind_directory(lobby, kind);
    const struct connect_request request = {.address = {directory, name},
                                            .player_name = lobby->player_name,
                                            .is_watcher = is_watcher,
                                            .config = &config,
                                            .get_exit_signal =
                                                terminal_get_exit_signal};
    if ((kind == GAME_KIND_PUBLIC ||
         share_create_subdirectory(lobby->directory, directory,
                                   &lobby->error)) &&
        shared_game_play(&request, false, &lobby->error))
        *lobby->error.message = '\0';
    free(directory);
}

static void play_own_game(struct lobby *lobby, enum game_kind kind)
{
    enter_game(lobby, kind, lobby->player_name, game_kinds[kind].map, false);
}

static bool confirm_save_removal(void)
{
    struct lobby_menu menu = {.title = "You have an unfinished dungeon"};
    lobby_menu_add_item(&menu, "keep it", "");
    lobby_menu_add_item(&menu, "abandon it", "and start a new one");
    const bool is_confirmed = lobby_menu_run(&menu) && menu.selected_index == 1;
    free(menu.items.items);
    return is_confirmed;
}

static void start_new_dungeon(struct lobby *lobby, enum game_kind kind)
{
    char *directory = get_kind_directory(lobby, kind);
    const struct game_address address = {directory, lobby->player_name};
    const bool is_in_use = share_has_file(address, SHARE_SAVE_SUFFIX) ||
                           share_has_file(address, SHARE_LOCK_SUFFIX);
    if (!is_in_use ||
        (confirm_save_removal() && share_remove_save(address, &lobby->error)))
        play_own_game(lobby, kind);

    free(directory);
}

/* Adds `choice`, or replaces the detail of the same game. */
static void add_choice(struct game_menu *games, struct game_choice choice,
                       const char *detail)
{
    for (int i = 0; i < games->choices.count; i++)
        if (games->choices.items[i].kind == choice.kind &&
            strcmp(games->choices.items[i].name, choice.name) == 0) {
            snprintf(games->menu.items.items[i].detail, LOBBY_TEXT_SIZE, "%s",
                     detail);
            return;
        }
    VECTOR_PUSH(games->choices) = choice;
    lobby_menu_add_item(&games->menu, choice.name, detail);
}

static void add_listed_games(struct game_menu *games, const struct lobby *lobby,
                             enum game_kind kind, bool includes_saves)
{
    char *directory = get_kind_directory(lobby, kind);
    const struct game_listing listing = listing_read(directory);
    for (int i = 0; i < listing.games.count; i++) {
        const struct listed_game *game = &listing.games.items[i];
        struct game_choice choice = {.kind = kind};
        memcpy(choice.name, game->name, sizeof choice.name);
        char detail[LOBBY_TEXT_SIZE] = "";
        text_append(detail, sizeof detail, "%s",
                    game->state == LISTED_SAVED ? "saved; nobody is playing"
                    : kind == GAME_KIND_PUBLIC  ? "playing:"
                                                : game_kinds[kind].name);
        for (int j = 0;
             kind == GAME_KIND_PUBLIC && j < game->status.player_count; j++)
            text_append(detail, sizeof detail, " %s",
                        game->status.player_names[j]);
        if (game->state == LISTED_RUNNING ||
            (includes_saves && game->state == LISTED_SAVED))
            add_choice(games, choice, detail);
    }
    free(listing.games.items);
    free(directory);
}

/* Enters the game that the user selects, and frees `games`. */
static void select_game(struct lobby *lobby, struct game_menu *games,
                        bool is_watcher)
{
    if (lobby_menu_run(&games->menu)) {
        const struct game_choice *choice =
            &games->choices.items[games->menu.selected_index];
        enter_game(lobby, choice->kind, choice->name, choice->map, is_watcher);
    }
    free(games->menu.items.items);
    free(games->choices.items);
}

static void join_game(struct lobby *lobby, enum game_kind kind)
{
    struct game_menu games = {.menu.title = "Join a game"};
    for (int i = 0; i < COUNT_OF(default_games); i++) {
        struct game_choice choice = {.kind = kind, .map = default_games[i].map};
        snprintf(choice.name, sizeof choice.name, "%s", default_games[i].name);
        add_choice(&games, choice, default_games[i].description);
    }
    add_listed_games(&games, lobby, kind, true);
    select_game(lobby, &games, false);
}

static void watch_game(struct lobby *lobby, enum game_kind)
{
    struct game_menu games = {.menu.title = "Watch a game"};
    for (enum game_kind kind = 0; kind < GAME_KIND_COUNT; kind++)
        add_listed_games(&games, lobby, kind, false);
    if (!games.choices.count)
        games.menu.message = "Nobody is playing.";
    select_game(lobby, &games, true);
}

[[nodiscard]] static bool add_scores(struct lobby_menu *menu,
                                     struct lobby *lobby, const char *heading,
                                     uint64_t daily_seed)
{
    char rows[MAX_SCORE_ROWS][SCORE_ROW_SIZE];
    const int count = scores_read_best(
        rows, MAX_SCORE_ROWS,
        lobby->options->share_directory ? lobby->directory : nullptr,
        daily_seed, &lobby->error);
    lobby_menu_add_item(menu, heading, count ? "" : "no scores yet");
    for (int i = 0; i < count; i++)
        lobby_menu_add_item(menu, rows[i], "");
    return count >= 0;
}

static void show_scores(struct lobby *lobby, enum game_kind)
{
    struct lobby_menu menu = {.title = "Scores", .is_read_only = true};
    if (add_scores(&menu, lobby, "Today's dungeon", scores_get_daily_seed()) &&
        add_scores(&menu, lobby, "All dungeons", 0))
        lobby_menu_run(&menu);
    free(menu.items.items);
}

/* clang-format off */
static const struct {
    const char *label, *description;
    void (*run)(struct lobby *lobby, enum game_kind kind);
    enum game_kind kind;
} actions[] = {
    {"continue", "your dungeon, or a new one if you have none", play_own_game,     GAME_KIND_DUNGEON},
    {"new game", "a new dungeon",                               start_new_dungeon, GAME_KIND_DUNGEON},
    {"daily",    "today's dungeon, the same for everyone",      play_own_game,     GAME_KIND_DAILY},
    {"tutorial", "start here",                                  play_own_game,     GAME_KIND_TUTORIAL},
    {"puzzles",  "a campaign of small levels",                  play_own_game,     GAME_KIND_PUZZLES},
    {"join",     "the arena, or the dungeon as a team",         join_game,         GAME_KIND_PUBLIC},
    {"watch",    "anyone who is playing",                       watch_game,        GAME_KIND_PUBLIC},
    {"scores",   "of today, and of all time",                   show_scores,       GAME_KIND_PUBLIC}};
/* clang-format on */

static void run_main_menu(struct lobby *lobby)
{
    char *title = format_string("bodyhop: welcome, %s", lobby->player_name);
    struct lobby_menu menu = {.title = title, .message = lobby->error.message};
    for (int i = 0; i < COUNT_OF(actions); i++)
        lobby_menu_add_item(&menu, actions[i].label, actions[i].description);
    while (lobby_menu_run(&menu)) {
        *lobby->error.message = '\0';
        actions[menu.selected_index].run(lobby,
                                         actions[menu.selected_index].kind);
    }
    free(menu.items.items);
    free(title);
}

enum exit_status lobby_run_command(const struct options *options,
                                   struct error *error)
{
    struct lobby lobby = {.options = options,
                          .player_name =
                              options_get_player_name(options, error)};
    if (!lobby.player_name)
        return STATUS_USAGE_ERROR;
    lobby.directory = share_get_directory(options->share_directory, error);
    if (lobby.directory)
        share_adopt_permissions(lobby.directory);
    /* Reserves the name in the top directory, because a server in a
     * subdirectory checks only that subdirectory. */
    const bool ok = lobby.directory &&
                    (!options->share_directory ||
                     share_claim_name(lobby.directory, lobby.player_name,
                                      geteuid(), &(bool){}, error)) &&
                    terminal_open(error);
    if (ok) {
        run_main_menu(&lobby);
        terminal_close();
    }
    free(lobby.directory);
    return reraise_pending_signal(ok ? STATUS_OK : STATUS_FAILED, error);
}
