/*
 * The `c++` command that `reversi` finds under Wine. This wrapper passes its arguments to MinGW's
 * g++. The g++ from conda-forge is version 5, so the flag for C++20 is replaced by that for C++17.
 */
#include <process.h>
#include <string.h>

int main(int count, const char **words) {
    words[0] = "g++";
    for (int index = 1; index < count; index++) {
        if (strcmp(words[index], "-std=gnu++20") == 0) words[index] = "-std=gnu++17";
    }
    return (int)_spawnvp(_P_WAIT, words[0], words);
}
