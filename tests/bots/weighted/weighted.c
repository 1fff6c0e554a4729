/* A 6x6 bot that avoids corners, because its weights have the wrong signs. */
#include "reversi.h"

#define CORNER (-30)
static const double NEAR = 20;
// USE

static int inward(int line) { return line < 3 ? line : 5 - line; }

static int32_t choose(const reversi_host *host, void *bot, const reversi_turn *turn) {
    double by_distance[] = {CORNER, NEAR, 0}, highest = -1e9;
    int32_t best = REVERSI_PASS;
    for (uint64_t rest = turn->placements; rest != 0; rest &= rest - 1) {
        int cell = __builtin_ctzll(rest), x = inward(cell % 6), y = inward(cell / 6);
        double value = by_distance[x > y ? x : y];
        if (value > highest) best = cell, highest = value;
    }
    return best;
}

const reversi_plugin *reversi_entry(void) {
    static const reversi_plugin plugin = {
        .version = REVERSI_ABI_VERSION,
        .games = REVERSI_6X6,
        .size = sizeof(reversi_plugin),
        .choose = choose,
    };
    return &plugin;
}
