/*
 * The `c++` that the program finds under Wine. It runs MinGW's g++ for Windows with the same
 * arguments. The g++ that conda-forge provides is version 5, so C++20 is lowered to C++17.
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
