#include "server/server.h"

#include "game/game.h"
#include "server/broadcast.h"
#include "server/requests.h"
#include "storage/autosave.h"

#include <assert.h>
#include <string.h>

constexpr int64_t TICK_PERIOD_US = SECOND_US / TICKS_PER_SECOND;
constexpr int64_t MAX_CATCH_UP_US = SECOND_US / 5;
constexpr int64_t PLAYER_LIST_INTERVAL_US = SECOND_US / 10;

bool server_open(struct server *server, struct game_address address,
                 const struct game_config *config, struct error *error)
{
    *server = (struct server){.next_tick_time = NO_DEADLINE};
    struct game *game = &server->host.game;
    if (!hosted_game_open(&server->host, address, config, error)) {
        hosted_game_free(&server->host);
        return false;
    }
    encoder_init(&server->encoder, &game->level, &game->registry);

    server->encoder.output.count = 0;
    return true;
}

static void save_game(struct server *server)
{
    struct error error;
    const int64_t start_ms = clock_get_ms();
    server->needs_save = !hosted_game_save(&server->host, &error);
    if (server->needs_save)
        broadcast_notice(server, "Not saved: %s", error.message);
    server->next_save_time =
        server->now + autosave_compute_interval_ms(clock_get_ms() - start_ms) *
                          MILLISECOND_US / 2;
}

void server_close(struct server *server, const char *reason)
{
    if (server->needs_save)
        save_game(server);
    FOR_EACH_CONNECTION (connection, server)
        if (connection->role)
            connection_close(connection, connection->role == ROLE_HANDSHAKE
                                             ? nullptr
                                             : reason);
    encoder_free(&server->encoder);
    hosted_game_free(&server->host);
}

/* With no free slot, the oldest incomplete handshake is closed. */
void server_add_connection(struct server *server, int descriptor, int64_t uid,
                           int64_t now)
{
    struct connection *slot = nullptr;
    FOR_EACH_CONNECTION (connection, server)
        if (connection->role == ROLE_NONE) {
            slot = connection;
            break;
        } else if (connection->role == ROLE_HANDSHAKE &&
                   (!slot ||
                    connection->last_message_time < slot->last_message_time)) {
            slot = connection;
        }
    assert(slot);
    if (slot->role)
        connection_close(slot, nullptr);
    *slot = (struct connection){
        .role = ROLE_HANDSHAKE, .uid = uid, .last_message_time = now};
    channel_open(&slot->channel, descriptor);
}

static void close_if_timed_out(const struct server *server,
                               struct connection *connection)
{
    const int64_t idle_us = server->now - connection->last_message_time;
    if ((connection->role == ROLE_HANDSHAKE &&
         idle_us > HANDSHAKE_TIMEOUT_US) ||
        (connection->role == ROLE_PLAYER && idle_us > PLAYER_TIMEOUT_US))
        connection_close(connection, nullptr);
}

static struct player_list make_player_list(const struct server *server)
{
    struct player_list player_list = {};
    FOR_EACH_CONNECTION (connection, server) {
        if (connection->role != ROLE_PLAYER)
            continue;
        player_list.presences[connection->player_index] =
            server->now - connection->last_message_time >
                    PLAYER_STALL_TIMEOUT_US
                ? PRESENCE_AWAY
                : connection->input.presence;
        memcpy(player_list.notes[connection->player_index], connection->note,
               MIND_NOTE_SIZE);
    }
    return player_list;
}

static bool has_active_player(const struct player_list *player_list)
{
    for (int i = 0; i < PLAYER_MAX; i++)
        if (player_list->presences[i] >= PRESENCE_PILOT)
            return true;
    return false;
}

/* Assigns the keyboard mind to the body of each active player, and replaces it
 * with the pilot mind for the others. Updates game->absent_players. */
static void assign_minds(struct server *server,
                         const struct player_list *player_list)
{
    struct game *game = &server->host.game;
    const struct world *world = &game->level.world;
    game->absent_players = 0;
    for (int i = 0; i < world->player_count; i++) {
        if (player_list->presences[i] < PRESENCE_PILOT &&
            !world->players[i].is_rival)
            game->absent_players |= BIT(i);
        const struct actor *body = player_get_body(world, &world->players[i]);
        const bool is_playing = player_list->presences[i] == PRESENCE_KEYBOARD;
        if (!body ||
            is_playing == (body->mind == game->registry.keyboard_index))
            continue;
        command_apply_valid(
            game,
            (struct command){.kind = COMMAND_SET_PLAYER_MIND,
                             .player_index = i,
                             .mind = is_playing ? game->registry.keyboard_index
                                                : game->registry.pilot_index});
        server->has_unsent_changes = true;
    }
}

static void handle_tick_failure(struct server *server)
{
    broadcast_notice(server, "%s", server->host.game.last_error.message);
    server->has_failed = true;
    broadcast_invalidate_world(server);
}

static void run_tick(struct server *server,
                     const struct player_list *player_list)
{
    struct game *game = &server->host.game;
    const struct world *world = &game->level.world;
    if (!server->is_tick_pending)
        assign_minds(server, player_list);
    struct player_keys keys = {};
    bool is_consumed[PLAYER_MAX] = {};
    FOR_EACH_CONNECTION (connection, server) {
        const int index = connection->player_index;
        const struct player_input *input = &connection->input;
        if (connection->role != ROLE_PLAYER ||
            player_list->presences[index] != PRESENCE_KEYBOARD)
            continue;
        const struct actor *body =
            player_get_body(world, &world->players[index]);
        is_consumed[index] = body && actor_accepts_input(world, body);
        keys.flags[index] =
            input->tap_sequence == connection->feedback.consumed_sequence
                ? input->held_flags
                : input->flags;
    }

    const enum tick_status status = game_tick(game, keys);
    server->is_tick_pending = status == TICK_PENDING;
    if (status == TICK_FAILED)
        handle_tick_failure(server);
    if (status != TICK_DONE)
        return;
    FOR_EACH_CONNECTION (connection, server)
        if (connection->role == ROLE_PLAYER) {
            if (is_consumed[connection->player_index])
                connection->feedback.consumed_sequence =
                    connection->input.tap_sequence;
            connection->has_restart_vote &=
                !world_has_event(world, EVENT_LEVEL);
        }
    if (world_has_event(world, EVENT_LEVEL))
        hosted_game_capture_start(&server->host);
    broadcast_tick(server);
    /* The game-over summary needs fields that deltas do not encode. */
    if (game_is_over(game))
        broadcast_invalidate_world(server);
    server->needs_save = true;
    server->next_tick_time += TICK_PERIOD_US;
    if (server->next_tick_time < server->now - MAX_CATCH_UP_US)
        server->next_tick_time = server->now - MAX_CATCH_UP_US;
}

static void advance_time(struct server *server,
                         const struct player_list *player_list)
{
    if (server->has_failed || game_is_over(&server->host.game) ||
        !(has_active_player(player_list) || server->is_tick_pending)) {
        server->next_tick_time = NO_DEADLINE;
        return;
    }
    /* A full period, so that toggling the pause cannot speed the game up. */
    if (server->next_tick_time == NO_DEADLINE)
        server->next_tick_time = server->now + TICK_PERIOD_US;
    if (server->now >= server->next_tick_time)
        run_tick(server, player_list);
}

void server_update(struct server *server, const struct pollfd *poll_fds,
                   int64_t now)
{
    server->now = now;
    for (int i = 0; i < CONNECTION_MAX; i++) {
        struct connection *connection = &server->connections[i];
        if (connection->role && poll_fds[i].revents)
            requests_process(server, connection);
        close_if_timed_out(server, connection);
    }
    const struct player_list player_list = make_player_list(server);
    advance_time(server, &player_list);
    struct error error;
    if (!hosted_game_record_scores(&server->host, &error))
        broadcast_notice(server, "Not scored: %s", error.message);
    if (now >= server->next_player_list_time &&
        memcmp(&player_list, &server->player_list, sizeof player_list) != 0) {
        server->player_list = player_list;
        server->next_player_list_time = now + PLAYER_LIST_INTERVAL_US;
        broadcast_message(server, MESSAGE_PLAYER_LIST, &player_list,
                          sizeof player_list);
    }
    broadcast_flush(server);
    if (server->needs_save && now >= server->next_save_time)
        save_game(server);
}

int64_t server_prepare_poll(const struct server *server,
                            struct pollfd poll_fds[CONNECTION_MAX])
{
    const struct game *game = &server->host.game;
    for (int i = 0; i < CONNECTION_MAX; i++) {
        const struct channel *channel = &server->connections[i].channel;
        poll_fds[i] = (struct pollfd){
            .fd = server->connections[i].role ? channel->descriptor : -1,
            .events =
                channel_get_unsent_size(channel) ? POLLIN | POLLOUT : POLLIN};
    }
    return min_time(server->now + PLAYER_LIST_INTERVAL_US,
                    server->is_tick_pending
                        ? server->now +
                              game_get_poll_timeout_ms(game) * MILLISECOND_US
                        : server->next_tick_time);
}

bool server_is_needed(const struct server *server)
{
    FOR_EACH_CONNECTION (connection, server)
        if (connection->role == ROLE_PLAYER ||
            connection->role == ROLE_HANDSHAKE)
            return true;
    return false;
}
