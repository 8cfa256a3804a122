#include "mapfile/campaign.h"

#include "base/text.h"
#include "mapfile/campaign_index.h"
#include "mapfile/native/writer.h"

#include <assert.h>
#include <string.h>

void campaign_free(struct campaign *campaign)
{
    for (int i = 0; i < campaign->levels.count; i++)
        free(campaign->levels.items[i].text);
    free(campaign->levels.items);
    *campaign = (struct campaign){};
}

void campaign_store_level(struct campaign *campaign, int index,
                          struct level *level,
                          const struct mind_registry *registry)
{
    assert(index >= 0 && index < campaign->levels.count);
    struct stored_level *stored = &campaign->levels.items[index];
    level_clear_progress(level);
    free(stored->text);
    stored->text = write_level_to_memory(level, registry, &stored->size);
}

static void set_campaign_progress(struct level *level, int index,
                                  int level_count)
{
    level->progress.depth = index + 1;
    level->progress.level_count = level_count;
}

bool campaign_load_level(const struct campaign *campaign, int index,
                         struct level *level, const struct world *player_source,
                         const struct mind_registry *registry,
                         struct error *error)
{
    assert(index >= 0 && index < campaign->levels.count);
    char name[32];
    snprintf(name, sizeof name, "level %d", index + 1);
    const struct source source = {.name = name,
                                  .text = campaign->levels.items[index].text,
                                  .size = campaign->levels.items[index].size};
    struct settings options;
    settings_init(&options);
    for (int i = 0; i < player_source->player_count; i++) {
        options.player_count = i + 1;
        options.players[i].mind = UNSET;
        memcpy(options.players[i].name, player_source->players[i].name,
               PLAYER_NAME_SIZE);
    }
    const struct load_request request = {
        .source = &source, .registry = registry, .options = &options};
    if (!load_level(level, nullptr, &request, error))
        return false;
    set_campaign_progress(level, index, campaign->levels.count);
    return true;
}

/* Loads and stores the section at `index`, and adds to `summary` the minds that
 * it uses and, if there is none yet, its warning. Sets `*is_current` if it is
 * the level at which the campaign was saved. */
static bool append_level(struct campaign *campaign,
                         const map_section_vector *sections,
                         const struct load_request *request, bool *is_current,
                         struct load_report *summary, struct error *error)
{
    const int index = campaign->levels.count;
    struct level level;
    struct load_report report;
    const bool ok = campaign_index_load_level(sections, index, &level, &report,
                                              request, error);
    summary->has_invalid_option = report.has_invalid_option;
    if (!ok)
        return false;
    const bool blocks_progress =
        index + 1 < sections->count && !world_has_goal(&level.world);
    if (!*summary->warning && (*report.warning || blocks_progress))
        text_append(
            summary->warning, LOAD_WARNING_SIZE, "level %d: %s", index + 1,
            *report.warning ? report.warning
                            : "no win condition; later levels are unreachable");
    summary->minds_used |= report.minds_used;
    *is_current = level.progress.level_count > 0;
    VECTOR_PUSH(campaign->levels) = (struct stored_level){};
    campaign_store_level(campaign, index, &level, request->registry);
    level_free(&level);
    return true;
}

static bool load_all_levels(struct campaign *campaign,
                            const map_section_vector *sections,
                            struct level *level, struct load_report *report,
                            const struct load_request *request,
                            struct error *error)
{
    *report = (struct load_report){};
    int current_index = -1;
    size_t total_size = 0;
    for (int i = 0; i < sections->count; i++) {
        bool is_current;
        struct load_request level_request = *request;
        level_request.is_last_level = i + 1 == sections->count;
        if (!append_level(campaign, sections, &level_request, &is_current,
                          report, error))
            return false;
        if (is_current && current_index < 0)
            current_index = i;
        total_size += campaign->levels.items[i].size;
        if (total_size > (size_t)SOURCE_MAX_MIB << 20)
            return error_set(error,
                             "%s: serialized size of levels 1 to %d exceeds "
                             "the limit of %d MiB; select one with --level",
                             request->source->name, i + 1, SOURCE_MAX_MIB);
    }
    if (current_index < 0)
        current_index = 0;
    const struct load_report summary = *report;
    if (!campaign_index_load_level(sections, current_index, level, report,
                                   request, error))
        return false;
    set_campaign_progress(level, current_index, sections->count);
    report->minds_used = summary.minds_used;
    memcpy(report->warning, summary.warning, LOAD_WARNING_SIZE);
    return true;
}

static bool load_selected_level(const map_section_vector *sections,
                                struct level *level, struct load_report *report,
                                const struct load_request *request,
                                struct error *error)
{
    const int number = request->options->depth;
    struct settings options = *request->options;
    struct load_request level_request = *request;
    options.depth = 0;
    level_request.options = &options;
    if (number > sections->count)
        return error_set(error, "--level %d: %s has %d level%s", number,
                         request->source->name, sections->count,
                         sections->count == 1 ? "" : "s");
    if (sections->count == 1)
        return load_level(level, report, &level_request, error);
    if (!campaign_index_load_level(sections, number - 1, level, report,
                                   &level_request, error))
        return false;
    level_clear_progress(level);
    set_campaign_progress(level, number - 1, 0);
    level->progress.skipped_levels = number - 1;
    return true;
}

bool campaign_load(struct campaign *campaign, struct level *level,
                   struct load_report *report,
                   const struct load_request *request, struct error *error)
{
    map_section_vector sections;
    *campaign = (struct campaign){};
    bool ok = campaign_index_build(&sections, request->source, error);
    if (ok && sections.count && request->options->depth) {
        ok = load_selected_level(&sections, level, report, request, error);
        campaign->is_partial = sections.count > 1;
    } else if (ok && sections.count > 1) {
        struct load_request campaign_request = *request;
        campaign_request.is_option_accepted = alloc_zeroed(
            (size_t)request->options->deferred_count + 1, sizeof(bool));
        ok = load_all_levels(campaign, &sections, level, report,
                             &campaign_request, error);
        free(campaign_request.is_option_accepted);
    } else if (ok) {
        struct source source = *request->source;
        struct load_request level_request = *request;
        source.is_validated = true;
        level_request.source = &source;
        ok = load_level(level, report, &level_request, error);
        level->progress.level_count = 0; /* may be extracted from a campaign */
    }
    free(sections.items);
    if (!ok)
        campaign_free(campaign);
    return ok;
}

static size_t write_range(FILE *file, const struct campaign *campaign,
                          int first_index, int end_index)
{
    size_t size = 0;
    for (int i = first_index; i < end_index && i < campaign->levels.count;
         i++) {
        const struct stored_level *stored = &campaign->levels.items[i];
        fwrite(stored->text, 1, stored->size, file);
        size += stored->size;
    }
    return size;
}

size_t campaign_write(FILE *file, const struct campaign *campaign, int index,
                      const struct level *level,
                      const struct mind_registry *registry, bool has_checksum)
{
    size_t size = write_range(file, campaign, 0, index);
    size += has_checksum ? write_level_with_checksum(file, level, registry)
                         : write_level(file, level, registry);
    return size +
           write_range(file, campaign, index + 1, campaign->levels.count);
}
