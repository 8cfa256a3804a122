#include "storage/saves.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/text.h"
#include "storage/state_directory.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

struct save_entry {
    char *path;
    struct timespec modification_time;
};

typedef VECTOR(struct save_entry) save_list;

static bool has_save_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && name[0] != '.' && strcmp(dot, SAVES_SUFFIX) == 0;
}

static int compare_newest_first(const void *first, const void *second)
{
    const struct save_entry *a = first, *b = second;
    if (a->modification_time.tv_sec != b->modification_time.tv_sec)
        return a->modification_time.tv_sec < b->modification_time.tv_sec ? 1
                                                                         : -1;
    if (a->modification_time.tv_nsec != b->modification_time.tv_nsec)
        return a->modification_time.tv_nsec < b->modification_time.tv_nsec ? 1
                                                                           : -1;
    return strcmp(b->path, a->path);
}

static save_list scan_saves(void)
{
    save_list saves = {};
    struct error ignored;
    char *path = state_directory_get_path(SAVES_DIRECTORY, &ignored);
    DIR *directory = path ? opendir(path) : nullptr;
    for (const struct dirent *entry;
         directory && (entry = readdir(directory));) {
        struct stat status;
        if (has_save_name(entry->d_name) &&
            /* NOLINTNEXTLINE(*StdCLibrary*): dirfd() succeeds on an open DIR */
            fstatat(dirfd(directory), entry->d_name, &status, 0) == 0 &&
            S_ISREG(status.st_mode))
            VECTOR_PUSH(saves) = (struct save_entry){
                format_string("%s%s", path, entry->d_name), status.st_mtim};
    }
    if (directory)
        closedir(directory);
    free(path);
    VECTOR_SORT(saves, compare_newest_first);
    return saves;
}

static void free_save_list(save_list saves)
{
    for (int i = 0; i < saves.count; i++)
        free(saves.items[i].path);
    free(saves.items);
}

static bool has_name_prefix(const char *path, const char *name_prefix)
{
    return strncmp(get_basename(path), name_prefix, strlen(name_prefix)) == 0;
}

bool saves_is_dungeon(const char *path)
{
    return has_name_prefix(path, SAVES_DUNGEON_PREFIX);
}

char *saves_make_daily_prefix(uint64_t seed)
{
    return format_string(SAVES_DUNGEON_PREFIX "-daily-%" PRIu64, seed);
}

char *saves_find_latest(const char *name_prefix)
{
    const save_list saves = scan_saves();
    char *latest = nullptr;
    for (int i = 0; i < saves.count && !latest; i++)
        if (has_name_prefix(saves.items[i].path, name_prefix))
            latest = alloc_string(saves.items[i].path);
    free_save_list(saves);
    return latest;
}

/* Matches by name, because the inode changes at every save. */
char *saves_resolve_path(const char *path)
{
    char *real_path = realpath(path, nullptr);
    if (!real_path)
        return nullptr;
    struct error ignored;
    const char *name = get_basename(real_path);
    char *directory = state_directory_get_path(SAVES_DIRECTORY, &ignored);

    char *save_path = directory && has_save_name(name) &&
                              is_in_directory(real_path, directory)
                          ? format_string("%s%s", directory, name)
                          : nullptr;

    free(directory);
    free(real_path);
    return save_path;
}

char *saves_make_world_path(const char *name_prefix, struct error *error)
{
    char *directory = state_directory_prepare_path("worlds/", error);
    char *path = nullptr;
    for (int number = 1; directory && (!path || access(path, F_OK) == 0);
         number++) {
        free(path);
        path = format_string("%s%s-%d.world", directory, name_prefix, number);
    }
    free(directory);
    return path;
}

void saves_print_list(FILE *output)
{
    const save_list saves = scan_saves();
    for (int i = 0; i < saves.count; i++) {
        char date[32] = "";
        struct tm local_time;
        if (localtime_r(&saves.items[i].modification_time.tv_sec, &local_time))
            strftime(date, sizeof date, "%Y-%m-%d %H:%M", &local_time);
        fprintf(output, "  %s  ", date);
        text_print(output, saves.items[i].path);
        fputc('\n', output);
    }
    if (!saves.count)
        fputs("  none\n", output);
    free_save_list(saves);
}
