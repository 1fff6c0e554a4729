/* A GTP engine that accepts every command, and resigns when it is asked for a move. */
#include <stdio.h>
#include <string.h>

int main(void) {
    char command[100];
    while (fgets(command, sizeof command, stdin) && !strstr(command, "quit")) {
        puts(strstr(command, "genmove") ? "= resign\n" : "=\n");
        fflush(stdout);
    }
    return 0;
}
