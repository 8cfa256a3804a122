/* Fuzz target for the world-file parser. Prepends the header line so that every
 * input reaches the parser. */
#include "fuzz.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text;
    size_t length;
    FILE *file = open_memstream(&text, &length);
    fputs("bodyhop 1\n", file);
    fwrite(data, 1, size, file);
    fclose(file);
    fuzz_level(text, length);
    free(text);
    return 0;
}
