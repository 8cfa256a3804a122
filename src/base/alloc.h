/* Allocation that never returns nullptr: on failure it exits with a message. */
#ifndef BASE_ALLOC_H
#define BASE_ALLOC_H

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Returns `memory`, the result of another allocator, or exits if it is null. */
void *alloc_check(void *memory);

/* Equivalents of calloc(), reallocarray() and strdup(). `count` may be 0. */
void *alloc_zeroed(size_t count, size_t size);
void *alloc_resize(void *items, size_t count, size_t size);
char *alloc_string(const char *text);

/* Returns `items`, reallocated if `*capacity` is below `min_capacity`, and
 * updates `*capacity`. `size` is the element size in bytes. */
void *alloc_grow(void *items, int *capacity, int min_capacity, size_t size);

/* A dynamic array. A zeroed value is empty; the owner frees `items`. */
#define VECTOR(type)                                                           \
    struct {                                                                   \
        type *items;                                                           \
        int count, capacity;                                                   \
    }

/* Grows `vector` to a capacity of at least `min_capacity` elements. */
#define VECTOR_RESERVE(vector, min_capacity)                                   \
    ((min_capacity) > (vector).capacity                                        \
         ? (void)((vector).items =                                             \
                      alloc_grow((vector).items, &(vector).capacity,           \
                                 (min_capacity), sizeof *(vector).items))      \
         : (void)0)

/* Appends an element and yields it as an lvalue: `VECTOR_PUSH(v) = value;` */
#define VECTOR_PUSH(vector)                                                    \
    (*(VECTOR_RESERVE(vector, (vector).count + 1),                             \
       &(vector).items[(vector).count++]))

/* Inserts an element at `index` and yields it as an lvalue. Evaluates `index`
 * more than once, as does VECTOR_REMOVE(). */
#define VECTOR_INSERT(vector, index)                                           \
    (*(VECTOR_RESERVE(vector, (vector).count + 1),                             \
       memmove((vector).items + (index) + 1, (vector).items + (index),         \
               (size_t)((vector).count++ - (index)) * sizeof *(vector).items), \
       &(vector).items[index]))

/* Sorts `vector`, which may be empty, by the qsort() comparator `compare`. */
#define VECTOR_SORT(vector, compare)                                           \
    ((vector).count ? qsort((void *)(vector).items, (size_t)(vector).count,    \
                            sizeof *(vector).items, compare)                   \
                    : (void)0)

/* Removes the element at `index`, preserving the order of the others. */
#define VECTOR_REMOVE(vector, index)                                           \
    memmove((vector).items + (index), (vector).items + (index) + 1,            \
            (size_t)(--(vector).count - (index)) * sizeof *(vector).items)

#endif
