/* Rejects compilers without the required C23 features, including #embed.
 * configure and bootstrap compile this file before the build. */
#if __GNUC__ < 16 && __clang_major__ < 19
#error "GCC 16 or later, or clang 19 or later, is required"
#endif
