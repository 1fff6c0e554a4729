// A Reversi bot for all three boards, in the `line` protocol. The judge builds and runs this file.
// The judge reads moves from standard output, so print debugging text to std::cerr.
#include <algorithm>
#include <climits>
#include <iostream>
#include <random>
#include <sstream>
#include <string>

struct Turn {
    std::string game;   // 6x6, 8x8 or hex
    std::string cells;  // the board, row by row, with X, O or - for each cell
    char me;
};

// Scores a move: higher is better. To improve the bot, start by changing this function.
int value(const Turn& turn, const std::string& move) {
    if (turn.game == "hex") {
        return move == "pass" ? -10 : 0;
    }
    int last = turn.game == "6x6" ? 5 : 7;
    int column = move[0] - 'a', row = move[1] - '1';
    int from_corner = std::max(std::min(column, last - column), std::min(row, last - row));
    return from_corner == 0 ? 10 : from_corner == 1 ? -5 : 0;
}

int main() {
    Turn turn;
    unsigned seed;
    std::cin >> turn.game >> seed;
    // Random numbers break ties. Using the judge's seed makes the games repeatable.
    std::mt19937 chance(seed);
    std::cout << "ready" << std::endl;

    std::string line;
    while (std::cin >> turn.cells >> turn.me && std::getline(std::cin, line)) {
        std::istringstream legal(line);
        std::string best;
        int highest = INT_MIN;
        for (std::string move; legal >> move;) {
            int own = 16 * value(turn, move) + static_cast<int>(chance() % 16);
            if (own > highest) {
                best = move;
                highest = own;
            }
        }
        std::cout << best << std::endl;
    }
}
