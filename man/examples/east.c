/* A minimal bot in C: responds to each request with R (right). */
#include <stdio.h>

int main(void)
{
    for (int byte; (byte = getchar()) != EOF;) {
        if (byte == '\n') {
            puts("R");
            fflush(stdout);
        }
    }
    return 0;
}
