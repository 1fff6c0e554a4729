/* A Reversi bot for all three boards. reversi.h says what the judge gives and expects.
 * The judge compiles this file; by hand it is: cc -O2 -shared -fPIC -o bot.so FILE.c */
#include <limits.h>

#include "reversi.h"

/* How good a position is for the side to move. Start here. */
static int evaluate(const reversi_host *host, reversi_position position) {
    reversi_position swapped = host->play(position, REVERSI_PASS);
    int stable =
        __builtin_popcountll(host->stable(position)) - __builtin_popcountll(host->stable(swapped));
    int mobility = __builtin_popcountll(host->placements(position)) -
                   __builtin_popcountll(host->placements(swapped));
    return 10 * stable + mobility;
}

/* Plays the cell that leaves the opponent worst off. A set of cells has a bit for each. */
static int32_t choose(const reversi_host *host, void *bot, const reversi_turn *turn) {
    (void)bot;
    int32_t best = REVERSI_PASS;
    int highest = INT_MIN;
    for (uint64_t rest = turn->placements; rest != 0; rest &= rest - 1) {
        int32_t cell = __builtin_ctzll(rest);
        /* Chance from host->random breaks ties, and the same seed gives the same games. */
        int chance = (int)(host->random(host) % 16);
        int value = chance - 16 * evaluate(host, host->play(turn->position, cell));
        if (value > highest) {
            best = cell;
            highest = value;
        }
    }
    return best;
}

const reversi_plugin *reversi_entry(void) {
    static const reversi_plugin plugin = {
        .version = REVERSI_ABI_VERSION,
        .games = REVERSI_6X6 | REVERSI_8X8 | REVERSI_HEX,
        .size = sizeof(reversi_plugin),
        .about = "Values stable discs and mobility.",
        .choose = choose,
    };
    return &plugin;
}
