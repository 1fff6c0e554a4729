// A 6x6 bot that avoids corners, because its weights have the wrong signs.
#include <iostream>
#include <sstream>
#include <string>

#define CORNER (-30)
struct Weights {
    static constexpr double NEAR = 20;
    static constexpr double BY_DISTANCE[] = {CORNER, NEAR, 0};
};
// USE

int main() {
    std::string game, seed, cells, side, line;
    std::cin >> game >> seed;
    std::cout << "ready" << std::endl;
    while (std::cin >> cells >> side && std::getline(std::cin, line)) {
        std::istringstream legal(line);
        std::string best;
        double highest = -1e9;
        for (std::string move; legal >> move;) {
            int x = move[0] - 'a', y = move[1] - '1';
            double value = Weights::BY_DISTANCE[std::max(std::min(x, 5 - x), std::min(y, 5 - y))];
            if (value > highest) best = move, highest = value;
        }
        std::cout << best << std::endl;
    }
}
