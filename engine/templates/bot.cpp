// A Reversi bot for all three boards, in the `line` protocol. The judge builds and runs this file.
// Standard output is for the answers, so print anything else to std::cerr.
#include <algorithm>
#include <climits>
#include <iostream>
#include <random>
#include <sstream>
#include <string>

struct Turn {
    std::string game;   // 6x6, 8x8 or hex
    std::string cells;  // the board in reading order: X, O or - for each cell
    char me;
};

// How good a move is. Start here.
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
    // Chance from this seed breaks ties, and the same seed gives the same games.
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
