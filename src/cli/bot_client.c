#include "cli/bot_client.h"

#include "base/clock.h"
#include "bot/bot.h"
#include "game/game.h"
#include "view/ending.h"
#include "world/spirit.h"

struct bot_client {
    struct client client;
    struct bot *bot;           /* owned by the replica */
    struct player_input input; /* the last input sent */
    int64_t heartbeat_time;
    bool can_send_request; /* no request has been sent since the last tick */
    bool is_input_pending; /* `input` has not been consumed by the server */
    struct point request_position;
};

static struct player *get_player(struct bot_client *state)
{
    return &state->client.replica.level.world
                .players[state->client.player_index];
}

/* Sets the player's mind to the bot in the replica only; on the server it
 * remains the keyboard. */
static void assign_bot_mind(struct bot_client *state)
{
    player_set_mind(&state->client.replica.level.world, get_player(state),
                    bot_get_mind_index(state->bot));
}

static void handle_tick(struct bot_client *state)
{
    struct level *level = &state->client.replica.level;
    struct actor *body = player_get_body(&level->world, get_player(state));
    bot_observe_tick(state->bot, level);
    state->can_send_request = true;
    if (!state->is_input_pending ||
        state->client.feedback.consumed_sequence != state->input.tap_sequence)
        return;
    state->is_input_pending = false;
    if (body) /* was_blocked is not replicated */
        body->was_blocked =
            flags_to_heading(state->input.flags) != HEADING_NONE &&
            !(state->input.flags & ~FLAGS_MOVE) &&
            point_is_equal(body->position, state->request_position);
}

static bool receive_messages(struct bot_client *state, struct error *error)
{
    client_exchange(&state->client);
    for (enum client_event event;
         (event = client_process_message(&state->client)) != CLIENT_IDLE;) {
        if (event >= CLIENT_REFUSED)
            return error_set(error, "%s", state->client.text.message);
        assign_bot_mind(state);
        if (event == CLIENT_WORLD)
            bot_invalidate_map(state->bot);
        if (event == CLIENT_TICK)
            handle_tick(state);
    }
    return true;
}

static void send_input(struct bot_client *state)
{
    client_send_input(&state->client, state->input);
    state->heartbeat_time = clock_get_us() + PLAYER_HEARTBEAT_US;
}

/* Forwards the bot's response, with no timeout, or writes the next request. */
static bool exchange_with_bot(struct bot_client *state, struct error *error)
{
    struct game *replica = &state->client.replica;
    const struct bot_scene scene = game_make_bot_scene(replica);
    const struct actor *body =
        player_get_body(&replica->level.world, get_player(state));
    const bool is_ready = body && state->can_send_request &&
                          !state->is_input_pending &&
                          state->client.feedback.is_ready;
    if (is_ready && !bot_is_awaiting_response(state->bot)) {
        state->can_send_request = false;
        state->request_position = body->position;
        if (!bot_send_actor_request(state->bot, &scene, body, error))
            return false;
    }
    if (!bot_is_awaiting_response(state->bot))
        return true;
    uint8_t flags = 0;
    const enum bot_status status =
        bot_poll_actor_response(state->bot, &flags, error);
    if (status == BOT_READY) {
        client_send_note(
            &state->client,
            replica->registry.notes[bot_get_mind_index(state->bot)]);
        state->input.flags = flags;
        state->input.tap_sequence++;
        state->is_input_pending = true;
        send_input(state);
    }
    return status != BOT_FAILED;
}

static bool play_until_over(struct bot_client *state, struct error *error)
{
    const struct game *replica = &state->client.replica;
    while (receive_messages(state, error)) {
        if (game_is_over(replica)) {
            puts(ending_describe(&replica->level, get_player(state)).text);
            return true;
        }
        if (!exchange_with_bot(state, error))
            return false;
        if (clock_get_us() >= state->heartbeat_time)
            send_input(state);
        struct pollfd fds[1 + BOT_POLL_FD_COUNT] = {
            {.fd = state->client.channel.descriptor, .events = POLLIN}};
        const int fd_count = 1 + bot_get_poll_fds(state->bot, fds + 1);
        poll(fds, (nfds_t)fd_count, GAME_POLL_INTERVAL_MS);
    }
    return false;
}

/* Returns true for the option --mind player=NAME, where `definition` is
 * NAME=COMMAND. */
static bool is_bot_assignment(struct setting_text setting,
                              const char *definition)
{
    constexpr char PREFIX[] = "player=";
    const size_t name_length = strcspn(definition, "=");
    return strcmp(setting.name, "mind") == 0 &&
           strlen(setting.value) == strlen(PREFIX) + name_length &&
           strncmp(setting.value, PREFIX, strlen(PREFIX)) == 0 &&
           strncmp(setting.value + strlen(PREFIX), definition, name_length) ==
               0;
}

/* Excludes the bot from the config of a server that this client spawns. */
static bool connect_without_bot(struct client *client,
                                struct connect_request request,
                                struct error *error)
{
    struct game_config config = *request.config;
    VECTOR(struct setting_text) settings = {};
    for (int i = 0; i < config.settings.deferred_count; i++)
        if (!is_bot_assignment(config.settings.deferred[i],
                               config.bot_definitions.items[0]))
            VECTOR_PUSH(settings) = config.settings.deferred[i];
    config.settings.deferred = settings.items;
    config.settings.deferred_count = settings.count;
    config.bot_definitions.count = 0;
    request.config = &config;
    const bool ok = connect_to_game(client, &request, error);
    free(settings.items);
    return ok;
}

bool bot_client_play(const struct connect_request *request, struct error *error)
{
    const struct game_config *config = request->config;
    struct bot_client state = {.input.presence = PRESENCE_KEYBOARD};
    if (!connect_without_bot(&state.client, *request, error))
        return false;
    struct game *replica = &state.client.replica;
    bool ok = setup_add_bot(replica, config->bot_definitions.items[0],
                            config->bot_timeout_ms, error);
    if (ok) {
        state.bot = replica->bots.items[0];
        assign_bot_mind(&state);
        ok = play_until_over(&state, error);
    }
    client_close(&state.client);
    return ok;
}
