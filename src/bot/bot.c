#include "bot/bot.h"

#include "base/text.h"
#include "bot/entries.h"

#include <assert.h>
#include <string.h>

enum bot_state {
    BOT_IDLE,
    BOT_AWAITING_RESPONSE,
    BOT_RESPONSE_READY,
    BOT_STOPPED
};

struct bot {
    char *name; /* owns the buffer that `exchange.command` points into */
    int mind_index;
    enum bot_state state;
    struct exchange exchange;
    struct mind_registry *registry;
    struct observer observer;

    /* The most recent request and its response. */
    int32_t request_tick;
    bot_entry_vector entries;
    char note[MIND_NOTE_SIZE];
};

/* Returns 0 for an actor absent from the request, such as one added by an
 * edit. */
static unsigned get_response_flags(const struct mind_batch *batch,
                                   const struct actor *self,
                                   struct mind_state *)
{
    const struct bot *bot = batch->context;
    const struct bot_request_entry *entry =
        bot_entries_find(&bot->entries, self);
    return entry ? entry->actor.flags : 0;
}

/* Publishes the note of the response that has just been consumed. */
static void finish_response(struct bot *bot)
{
    memcpy(bot->registry->notes[bot->mind_index], bot->note, MIND_NOTE_SIZE);
    bot->state = BOT_IDLE;
}

static void apply_response(const struct mind_batch *batch)
{
    struct bot *bot = batch->context;
    mind_run_batch(batch, get_response_flags, false);
    finish_response(bot);
}

static bool register_mind(struct bot *bot, struct mind_registry *registry,
                          struct error *error)
{
    if (!registry_is_name_available(registry, bot->name))
        return error_set(error, "mind name %s is already registered",
                         bot->name);
    bot->mind_index =
        registry_add_mind(registry, (struct mind){.name = bot->name,
                                                  .description = "a bot",
                                                  .run_batch = apply_response,
                                                  .context = bot});
    return bot->mind_index >= 0 ||
           error_set(error, "bot count exceeds the limit of %d",
                     REGISTRY_MAX_MINDS - registry->built_in_count);
}

struct bot *bot_create(struct mind_registry *registry, const char *definition,
                       int64_t timeout_ms, struct error *error)
{
    const size_t length = text_get_name_length(definition);
    if (!length || length > TEXT_NAME_MAX_LENGTH || definition[length] != '=' ||
        !definition[length + 1]) {
        error_set(error,
                  "expected NAME=COMMAND, where NAME is 1 to %d letters, "
                  "digits, - or _",
                  TEXT_NAME_MAX_LENGTH);
        return nullptr;
    }

    struct bot *bot = alloc_zeroed(1, sizeof *bot);
    bot->name = alloc_string(definition);
    bot->name[length] = '\0';
    bot->exchange.command = bot->name + length + 1;
    bot->exchange.timeout_ms = timeout_ms;
    bot->registry = registry;
    if (register_mind(bot, registry, error))
        return bot;
    bot_free(bot);
    return nullptr;
}

void bot_free(struct bot *bot)
{
    exchange_free(&bot->exchange);
    observer_free(&bot->observer);
    free(bot->entries.items);
    free(bot->name);
    free(bot);
}

int bot_get_mind_index(const struct bot *bot)
{
    return bot->mind_index;
}

void bot_invalidate_map(struct bot *bot)
{
    observer_invalidate(&bot->observer);
}

void bot_observe_tick(struct bot *bot, const struct level *level)
{
    if (world_has_event(&level->world, EVENT_LEVEL)) {
        observer_invalidate(&bot->observer);
        bot_entries_invalidate(&bot->entries);
    }
    observer_update(&bot->observer, level, bot->registry, bot->mind_index,
                    true);
}

/* Stops the process, and adds the bot's name, `tick` and its stderr tail to the
 * message in `error`. */
static enum bot_status stop_after_failure(struct bot *bot, int32_t tick,
                                          struct error *error)
{
    const struct error cause = *error;
    bot->state = BOT_STOPPED;
    error_set(error, "failed: %s", cause.message);
    text_sanitize(bot->registry->notes[bot->mind_index], MIND_NOTE_SIZE,
                  error->message, true);
    error_set(error, "bot %s, tick %d: ", bot->name, (int)tick);
    exchange_abort(&bot->exchange, cause.message, error);
    return BOT_FAILED;
}

static bool has_ready_actors(const struct bot *bot, const struct world *world)
{
    for (int i = 0; i < world->ready_actors.count; i++)
        if (world->actors.items[world->ready_actors.items[i]].mind ==
            bot->mind_index)
            return true;
    return false;
}

/* Sends a request for `bot->entries`. */
static bool start_request(struct bot *bot, const struct bot_scene *scene,
                          bool is_last, struct error *error)
{
    observer_update(&bot->observer, scene->level, bot->registry,
                    bot->mind_index, false);
    protocol_write_request(exchange_begin_request(&bot->exchange),
                           &bot->observer,
                           &(struct bot_request){scene, bot->entries.items,
                                                 bot->entries.count, is_last});
    bot->state = BOT_AWAITING_RESPONSE;
    bot->request_tick = scene->level->world.tick;
    return exchange_send_request(&bot->exchange, bot->entries.count, error);
}

void bot_finish_game(struct bot *bot, const struct bot_scene *scene)
{
    if (!bot->exchange.is_running)
        return;
    struct error ignored;
    observer_update(&bot->observer, scene->level, bot->registry,
                    bot->mind_index, false);
    bot_entries_collect_last(&bot->entries, &scene->level->world,
                             bot->mind_index, &bot->observer);
    if (exchange_is_request_sent(&bot->exchange) &&
        start_request(bot, scene, true, &ignored))
        exchange_flush_request(&bot->exchange);
    exchange_stop(&bot->exchange);
    observer_free(&bot->observer);
    bot->registry->notes[bot->mind_index][0] = '\0';
    bot->state = BOT_IDLE;
}

/* Returns false on failure. Sets BOT_RESPONSE_READY once there is a response.
 */
static bool poll_response(struct bot *bot, struct error *error)
{
    const enum bot_status status =
        exchange_poll_response(&bot->exchange, error);
    if (status != BOT_READY)
        return status == BOT_PENDING;
    bot->state = BOT_RESPONSE_READY;
    return protocol_parse_response(bot->exchange.response.items,
                                   bot->entries.items, bot->entries.count,
                                   bot->note, error);
}

enum bot_status bot_poll(struct bot *bot, const struct bot_scene *scene,
                         struct error *error)
{
    const struct level *level = scene->level;
    const int32_t tick = level->world.tick;
    if (!has_ready_actors(bot, &level->world))
        return BOT_READY;
    if (bot->state == BOT_STOPPED) {
        error_set(error, "bot %s was stopped after an earlier failure",
                  bot->name);
        return BOT_FAILED;
    }
    if (bot->state == BOT_AWAITING_RESPONSE && !poll_response(bot, error))
        return stop_after_failure(bot, tick, error);
    if (bot->state == BOT_RESPONSE_READY && bot->request_tick == tick)
        return BOT_READY;
    if (bot->state == BOT_AWAITING_RESPONSE)
        return BOT_PENDING;
    bot_entries_collect_ready(&bot->entries, &level->world, bot->mind_index);
    return start_request(bot, scene, false, error)
               ? BOT_PENDING
               : stop_after_failure(bot, tick, error);
}

bool bot_has_failed_to_start(const struct bot *bot)
{
    return bot->exchange.has_failed_to_start;
}

bool bot_is_awaiting_response(const struct bot *bot)
{
    return bot->state == BOT_AWAITING_RESPONSE;
}

bool bot_send_actor_request(struct bot *bot, const struct bot_scene *scene,
                            const struct actor *actor, struct error *error)
{
    const struct world *world = &scene->level->world;
    assert(actor->mind == bot->mind_index);
    bot_entries_set_actor(&bot->entries, world, actor);
    if (start_request(bot, scene, false, error))
        return true;
    stop_after_failure(bot, world->tick, error);
    return false;
}

enum bot_status bot_poll_actor_response(struct bot *bot, uint8_t *flags,
                                        struct error *error)
{
    if (!poll_response(bot, error))
        return stop_after_failure(bot, bot->request_tick, error);
    if (bot->state != BOT_RESPONSE_READY)
        return BOT_PENDING;
    *flags = bot->entries.items[0].actor.flags;
    finish_response(bot);
    return BOT_READY;
}

int bot_get_poll_fds(const struct bot *bot,
                     struct pollfd fds[BOT_POLL_FD_COUNT])
{
    if (bot->state != BOT_AWAITING_RESPONSE)
        return 0;
    exchange_get_poll_fds(&bot->exchange, fds);
    return BOT_POLL_FD_COUNT;
}
