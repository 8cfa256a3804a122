/* Software prefetching. With many actors, cache misses dominate the run
 * time. */
#ifndef BASE_PREFETCH_H
#define BASE_PREFETCH_H

#define PREFETCH(object) __builtin_prefetch(&(object))

/* Declares a function that only prefetches. GCC removes calls to such a
 * function as free of side effects unless it is inlined. */
#define PREFETCH_FUNCTION [[gnu::always_inline]] static inline

#endif
