#define _DEFAULT_SOURCE /* NOLINT: for madvise() */

#include "base/alloc.h"

#include <stdckdint.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static bool is_out_of_memory;

/* Destructors run after the atexit() handlers, which may clear the screen. */
[[gnu::destructor]] static void report_out_of_memory(void)
{
    if (is_out_of_memory)
        fputs("bodyhop: out of memory\n", stderr);
}

void *alloc_check(void *memory)
{
    if (!memory) {
        is_out_of_memory = true;
        exit(EXIT_FAILURE);
    }
    return memory;
}

/* Requests huge pages for the aligned part of `memory`, and returns `memory`.
 * Without them, page table walks take a fifth of a pass over a large world. */
static void *request_huge_pages(char *memory, [[maybe_unused]] size_t size)
{
#ifdef MADV_HUGEPAGE
    const size_t page_size = 2 << 20;
    const size_t alignment_offset = -(uintptr_t)memory % page_size;
    if (size >= alignment_offset + page_size)
        madvise(memory + alignment_offset,
                (size - alignment_offset) / page_size * page_size,
                MADV_HUGEPAGE);
#endif
    return memory;
}

void *alloc_zeroed(size_t count, size_t size)
{
    return request_huge_pages(alloc_check(calloc(count ? count : 1, size)),
                              count * size);
}

void *alloc_resize(void *items, size_t count, size_t size)
{
    size_t byte_count;
    if (ckd_mul(&byte_count, count, size))
        return alloc_check(nullptr);
    return request_huge_pages(
        alloc_check(realloc(items, byte_count ? byte_count : 1)), byte_count);
}

char *alloc_string(const char *text)
{
    return alloc_check(strdup(text));
}

void *alloc_grow(void *items, int *capacity, int min_capacity, size_t size)
{
    if (min_capacity <= *capacity)
        return items;
    const int grown_capacity = *capacity + *capacity / 2 + 16;
    *capacity = min_capacity > grown_capacity ? min_capacity : grown_capacity;
    return alloc_resize(items, (size_t)*capacity, size);
}
