/* The output of --list, generated from the tables. */
#ifndef BATCH_LIST_H
#define BATCH_LIST_H

#include <stdio.h>

/* Prints the built-in maps, species, tiles and minds, and the saved games. */
void batch_print_list(FILE *output);

#endif
