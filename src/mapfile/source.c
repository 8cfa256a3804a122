#include "mapfile/source.h"

#include "base/alloc.h"
#include "base/stream.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

constexpr int MAX_SIZE = SOURCE_MAX_MIB << 20;

static const struct built_in {
    const char *name;
    const unsigned char *text; /* null-terminated */
    const char *title;         /* nullptr: that of the first world in `text` */
} built_ins[] = {
#include "map_list.h"
};

const int source_built_in_count = COUNT_OF(built_ins);

const char *source_get_built_in_name(int index)
{
    return built_ins[index].name;
}

void source_get_built_in_title(int index, char title[SOURCE_TITLE_SIZE])
{
    if (built_ins[index].title) {
        snprintf(title, SOURCE_TITLE_SIZE, "%s", built_ins[index].title);
        return;
    }
    static const char prefix[] = "\ntitle ";
    const char *line = strstr((const char *)built_ins[index].text, prefix);
    const char *title_start = line ? line + strlen(prefix) : "";
    snprintf(title, SOURCE_TITLE_SIZE, "%.*s", (int)strcspn(title_start, "\n"),
             title_start);
}

bool source_open_built_in(struct source *source, const char *name)
{
    for (int i = 0; i < source_built_in_count; i++) {
        const char *text = (const char *)built_ins[i].text;
        if (strcmp(built_ins[i].name, name) == 0) {
            *source = (struct source){.name = name,
                                      .text = text,
                                      .size = strlen(text),
                                      .kind = SOURCE_BUILT_IN};
            return true;
        }
    }
    return false;
}

static bool open_built_in(struct source *source, int stat_errno,
                          struct error *error)
{
    if (source_open_built_in(source, source->name))
        return true;
    if (stat_errno == EISDIR)
        return error_set(error, "%s: is a directory; expected a map file",
                         source->name);
    error_set(error, "%s: %s; the built-in maps are", source->name,
              strerror(stat_errno));
    for (int i = 0; i < source_built_in_count; i++)
        error_append(error, "%s %s", i ? "," : "", built_ins[i].name);
    return false;
}

static bool read_stream(struct source *source, FILE *file, struct error *error)
{
    /* Reading a large file in one call avoids copying it as the buffer grows.
     */
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && status.st_size < MAX_SIZE) {
        const size_t capacity = (size_t)status.st_size + 1;
        source->buffer = alloc_resize(nullptr, capacity, 1);
        source->size = fread(source->buffer, 1, capacity, file);
    }
    const bool is_read =
        stream_read_bytes(file, MAX_SIZE + 1, &source->buffer, &source->size);
    source->text = source->buffer;
    if (!is_read)
        error_set(error, "%s: %s", source->name, strerror(errno));
    else if (source->size > MAX_SIZE)
        error_set(error, "%s: file size exceeds the limit of %d MiB",
                  source->name, SOURCE_MAX_MIB);
    else
        return true;
    source_free(source);
    return false;
}

bool source_open_file(struct source *source, const char *path,
                      struct error *error)
{
    *source = (struct source){.name = path, .kind = SOURCE_FILE};
    FILE *file = fopen(path, "rb");
    if (!file)
        return error_set(error, "%s: %s", path, strerror(errno));
    const bool ok = read_stream(source, file, error);
    fclose(file);
    return ok;
}

bool source_open(struct source *source, const char *map_name,
                 struct error *error)
{
    if (!map_name) {
        *source = (struct source){.name = "dungeon", .kind = SOURCE_DUNGEON};
        return true;
    }
    if (strcmp(map_name, "-") == 0) {
        *source = (struct source){.name = "stdin", .kind = SOURCE_STDIN};
        return read_stream(source, stdin, error);
    }
    *source = (struct source){.name = map_name, .kind = SOURCE_FILE};
    struct stat status;
    if (stat(map_name, &status) != 0)
        return open_built_in(source, errno, error);
    if (S_ISDIR(status.st_mode))
        return open_built_in(source, EISDIR, error);
    return source_open_file(source, map_name, error);
}

void source_free(struct source *source)
{
    free(source->buffer);
    *source = (struct source){.name = source->name, .kind = source->kind};
}
