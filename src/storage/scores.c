/* File format: a header line, one line per game in chronological order, and
 * "end". The fields of a game are:
 *
 * SCORE OUTCOME DEPTH GEMS SECONDS SEED DATE keys|ai CAUSE DIFFICULTY RULES
 * NAME
 *
 * DIFFICULTY is a number or "daily". RULES is the version of the dungeon's
 * rules. NAME is "-" for an unnamed player, and ends in +N for one with N
 * teammates. Format 1, of release 1.0, lacks these three. */
#include "storage/scores.h"

#include "base/file.h"
#include "base/lock.h"
#include "base/text.h"
#include "game/progression.h"
#include "storage/state_directory.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define HEADER_PREFIX "bodyhop scores "
#define FORMAT_VERSION "2"
#define RULES_VERSION "2.0" /* changes when scores stop being comparable */

enum {
    FIELD_SCORE,
    FIELD_OUTCOME,
    FIELD_DEPTH,
    FIELD_GEMS,
    FIELD_SECONDS,
    FIELD_SEED,
    FIELD_DATE,
    FIELD_CONTROLLER,
    FIELD_CAUSE,
    FIELD_DIFFICULTY,
    FIELD_RULES,
    FIELD_NAME,
    FIELD_COUNT
};
constexpr int FIELD_SIZE = 24;
constexpr int LINE_SIZE = FIELD_COUNT * FIELD_SIZE + 1;

struct score {
    char fields[FIELD_COUNT][FIELD_SIZE];
    int64_t points, seconds;
    int file_index;
};

typedef VECTOR(struct score) score_list;

static bool parse_score(char *line, int field_count, struct score *score)
{
    for (int i = 0; i < field_count; i++) {
        const size_t length = strcspn(line, " \n");
        if (!length || length >= FIELD_SIZE ||
            line[length] != (i == field_count - 1 ? '\n' : ' '))
            return false;
        line[length] = '\0';
        text_sanitize(score->fields[i], FIELD_SIZE, line, false);
        line += length + 1;
    }
    return parse_int64(score->fields[FIELD_SCORE], 0, INT64_MAX,
                       &score->points) &&
           parse_int64(score->fields[FIELD_SECONDS], 0, INT_MAX,
                       &score->seconds);
}

static bool parse_file(FILE *input, const char *path, score_list *scores,
                       struct error *error)
{
    char line[LINE_SIZE];
    if (!fgets(line, sizeof line, input) ||
        strncmp(line, HEADER_PREFIX, strlen(HEADER_PREFIX)) != 0)
        return error_set(error, "%s:1:1: invalid header: expected \"%s\"", path,
                         HEADER_PREFIX FORMAT_VERSION);
    const char *version = line + strlen(HEADER_PREFIX);
    const bool is_format_1 = strcmp(version, "1\n") == 0;
    const int field_count = is_format_1 ? FIELD_DIFFICULTY : FIELD_COUNT;
    if (!is_format_1 && strcmp(version, FORMAT_VERSION "\n") != 0)
        return error_set(
            error,
            "%s:1:1: unsupported score file version %.*s; expected 1 or %s",
            path, (int)strcspn(version, "\n"), version, FORMAT_VERSION);
    while (fgets(line, sizeof line, input)) {
        struct score score = {.fields = {[FIELD_DIFFICULTY] = "-",
                                         [FIELD_RULES] = "1.0",
                                         [FIELD_NAME] = "-"},
                              .file_index = scores->count};
        if (strcmp(line, "end\n") == 0 && fgetc(input) == EOF)
            return true;
        if (!parse_score(line, field_count, &score))
            break;
        VECTOR_PUSH(*scores) = score;
    }
    return error_set(
        error,
        "%s:%d:1: expected a score entry of %d fields, or a final \"end\" line",
        path, scores->count + 2, field_count);
}

static bool read_file(const char *path, score_list *scores, struct error *error)
{
    FILE *input = fopen(path, "r");
    if (!input)
        return errno == ENOENT ||
               error_set(error, "cannot read %s: %s", path, strerror(errno));
    const bool ok = parse_file(input, path, scores, error);
    fclose(input);
    return ok;
}

static void write_score(FILE *output, const struct level *level,
                        const struct player *player, const char *user_name)
{
    const struct progress *progress = &level->progress;
    const time_t now = time(nullptr);
    struct tm local_time;
    char date[FIELD_SIZE] = "-";
    if (localtime_r(&now, &local_time))
        strftime(date, sizeof date, "%Y-%m-%d", &local_time);
    char difficulty[FIELD_SIZE] = "daily";
    if (!progress->is_daily)
        snprintf(difficulty, sizeof difficulty, "%d",
                 level_get_difficulty(level));
    const char *cause = progression_get_loss_cause(level);
    fprintf(output,
            "%ld %s %d %" PRId64 " %d %" PRIu64 " %s %s %s %s " RULES_VERSION
            " %s",
            progression_compute_score(level, player),
            outcome_names[progress->outcome], progress->depth,
            player->progress.gem_count, level->world.tick / TICKS_PER_SECOND,
            level->world.seed, date, progress->is_assisted ? "ai" : "keys",
            cause ? cause : "-", difficulty,
            strcmp(player->name, PLAYER_DEFAULT_NAME) == 0 ? user_name
                                                           : player->name);
    if (level_count_contestants(level) > 1)
        fprintf(output, "+%d", level_count_contestants(level) - 1);
    fputc('\n', output);
}

static bool write_file(const char *path, const score_list *scores,
                       const struct level *latest, const char *user_name,
                       struct error *error)
{
    struct atomic_file file;
    if (!atomic_file_open(&file, path, error))
        return false;
    fputs(HEADER_PREFIX FORMAT_VERSION "\n", file.stream);
    for (int row = 0; row < scores->count; row++)
        for (int i = 0; i < FIELD_COUNT; i++)
            fprintf(file.stream, "%s%c", scores->items[row].fields[i],
                    i == FIELD_COUNT - 1 ? '\n' : ' ');
    for (int i = 0; i < latest->world.player_count; i++)
        if (!latest->world.players[i].is_rival)
            write_score(file.stream, latest, &latest->world.players[i],
                        user_name);
    fputs("end\n", file.stream);
    return atomic_file_commit(&file, error);
}

/* Returns nullptr on error. Other accounts can write to a shared `directory`,
 * so only a regular file is accepted there. */
static char *get_path(const char *directory, const char *name,
                      struct error *error)
{
    if (!directory)
        return state_directory_get_path(name, error);
    char *path = format_string("%s/%s", directory, name);
    struct stat status;
    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode))
        return path;
    error_set(error, "cannot use %s: not a regular file", path);
    free(path);
    return nullptr;
}

/* Returns a descriptor to close after the update, or -1. Without the lock the
 * update proceeds: it is atomic, and at worst loses a concurrent score. */
static int lock_scores(const char *directory)
{
    struct error ignored;
    char *lock_path = get_path(directory, SCORES_LOCK_NAME, &ignored);
    const int lock_fd =
        lock_path
            ? open(lock_path,
                   O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC,
                   0666)
            : -1;
    free(lock_path);
    if (lock_fd < 0 || lock_acquire(lock_fd, LOCK_TIMEOUT_MS))
        return lock_fd;
    close(lock_fd);
    return -1;
}

uint64_t scores_get_daily_seed(void)
{
    struct tm date = {};
    gmtime_r(&(time_t){time(nullptr)}, &date);
    const int number =
        (date.tm_year + 1900) * 10'000 + (date.tm_mon + 1) * 100 + date.tm_mday;
    return (uint64_t)number;
}

bool scores_add_entry(const char *directory, const struct level *level,
                      const char *user_name, struct error *error)
{
    char *path = directory
                     ? get_path(directory, SCORES_FILE_NAME, error)
                     : state_directory_prepare_path(SCORES_FILE_NAME, error);
    if (!path)
        return false;
    score_list scores = {};
    const int lock_fd = lock_scores(directory);
    const bool ok =
        read_file(path, &scores, error) &&
        write_file(path, &scores, level, user_name ? user_name : "-", error);
    if (lock_fd >= 0)
        close(lock_fd);
    free(scores.items);
    free(path);
    return ok;
}

/* Orders by points descending, then by seconds and file index ascending. */
static int compare_best_first(const void *first, const void *second)
{
    const struct score *a = first, *b = second;
    if (a->points != b->points)
        return a->points < b->points ? 1 : -1;
    if (a->seconds != b->seconds)
        return a->seconds > b->seconds ? 1 : -1;
    return a->file_index - b->file_index;
}

/* Reads the score file into `scores`, best first. */
static bool read_sorted_scores(score_list *scores, const char *directory,
                               struct error *error)
{
    char *path = get_path(directory, SCORES_FILE_NAME, error);
    const bool ok = path && read_file(path, scores, error);
    free(path);
    VECTOR_SORT(*scores, compare_best_first);
    return ok;
}

static void filter_daily_scores(score_list *scores, uint64_t daily_seed)
{
    int count = 0;
    for (int i = 0; i < scores->count; i++) {
        const struct score *score = &scores->items[i];
        uint64_t seed;
        if (strcmp(score->fields[FIELD_DIFFICULTY], "daily") == 0 &&
            parse_uint64(score->fields[FIELD_SEED], &seed) &&
            seed == daily_seed)
            scores->items[count++] = *score;
    }
    scores->count = count;
}

static void print_table(FILE *output, score_list scores)
{
    fputs("rank  score  outcome  cause      level  gems    time  date        "
          "difficulty  version  help  seed       name\n",
          output);
    for (int row = 0; row < scores.count; row++) {
        const struct score *score = &scores.items[row];
        const char (*fields)[FIELD_SIZE] = score->fields;
        fprintf(output,
                "%4d  %5s  %-7s  %-9s  %5s  %4s  %3d:%02d  %-10s  %-10s  %-7s  "
                "%-4s  %-9s  %s\n",
                row + 1, fields[FIELD_SCORE], fields[FIELD_OUTCOME],
                fields[FIELD_CAUSE], fields[FIELD_DEPTH], fields[FIELD_GEMS],
                (int)(score->seconds / 60), (int)(score->seconds % 60),
                fields[FIELD_DATE], fields[FIELD_DIFFICULTY],
                fields[FIELD_RULES],
                strcmp(fields[FIELD_CONTROLLER], "ai") == 0 ? "AI" : "-",
                fields[FIELD_SEED], fields[FIELD_NAME]);
    }
}

bool scores_print_table(FILE *output, const char *directory,
                        struct error *error)
{
    score_list scores = {};
    const bool ok = read_sorted_scores(&scores, directory, error);
    if (ok && scores.count)
        print_table(output, scores);
    else if (ok)
        fputs("No scores yet: each dungeon played to its end gets one.\n",
              output);
    filter_daily_scores(&scores, scores_get_daily_seed());
    if (ok && scores.count) {
        fputs("\nToday's dungeon:\n", output);
        print_table(output, scores);
    }
    free(scores.items);
    return ok;
}

/* A `name_width` of 0 omits the name. */
static void format_row(char row[SCORE_ROW_SIZE], const struct score *score,
                       int rank, int name_width)
{
    const char (*fields)[FIELD_SIZE] = score->fields;
    row[0] = '\0';
    text_append(row, SCORE_ROW_SIZE, "%3d. %5s %s%-*.*s %-4s at depth %s  %s",
                rank, fields[FIELD_SCORE], name_width ? " " : "", name_width,
                name_width, fields[FIELD_NAME], fields[FIELD_OUTCOME],
                fields[FIELD_DEPTH], fields[FIELD_DATE]);
    if (strcmp(fields[FIELD_RULES], RULES_VERSION) != 0)
        text_append(row, SCORE_ROW_SIZE, "  version %s", fields[FIELD_RULES]);
    else
        text_append(row, SCORE_ROW_SIZE, "  difficulty %s",
                    fields[FIELD_DIFFICULTY]);
    if (strcmp(fields[FIELD_CONTROLLER], "ai") == 0)
        text_append(row, SCORE_ROW_SIZE, ", AI");
}

bool scores_read_excerpt(struct score_excerpt *excerpt, struct error *error)
{
    score_list scores = {};
    *excerpt = (struct score_excerpt){};
    const bool ok = read_sorted_scores(&scores, nullptr, error);
    for (int i = 0; ok && i < scores.count; i++) {
        const bool is_latest = scores.items[i].file_index == scores.count - 1;
        if (is_latest)
            excerpt->latest_row = excerpt->row_count;
        if (i < SCORE_EXCERPT_MAX_ROWS - 1 || is_latest)
            format_row(excerpt->rows[excerpt->row_count++], &scores.items[i],
                       i + 1, 0);
    }
    free(scores.items);
    return ok;
}

int scores_read_best(char rows[][SCORE_ROW_SIZE], int max_count,
                     const char *directory, uint64_t daily_seed,
                     struct error *error)
{
    constexpr int NAME_WIDTH = 14;
    score_list scores = {};
    const bool ok = read_sorted_scores(&scores, directory, error);
    if (daily_seed)
        filter_daily_scores(&scores, daily_seed);
    int count = 0;
    for (; ok && count < scores.count && count < max_count; count++)
        format_row(rows[count], &scores.items[count], count + 1, NAME_WIDTH);
    free(scores.items);
    return ok ? count : -1;
}

bool scores_exist(void)
{
    return state_directory_has_file(SCORES_FILE_NAME);
}
