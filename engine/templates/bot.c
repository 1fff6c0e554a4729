/* A Reversi bot for all three boards. reversi.h describes the judge's interface.
 * The judge compiles this file for you. To compile it yourself:
 *     cc -O2 -shared -fPIC -o bot.so FILE.c */
#include <limits.h>

#include "reversi.h"

/* Scores a position for the side to move: higher is better. To improve the bot, start here. */
static int evaluate(const reversi_host *host, reversi_position position) {
    reversi_position swapped = host->play(position, REVERSI_PASS);
    int stable =
        __builtin_popcountll(host->stable(position)) - __builtin_popcountll(host->stable(swapped));
    int mobility = __builtin_popcountll(host->placements(position)) -
                   __builtin_popcountll(host->placements(swapped));
    return 10 * stable + mobility;
}

/* Chooses the move that leaves the opponent with the lowest score.
 * turn->placements has one bit set for each cell that is a legal move. */
static int32_t choose(const reversi_host *host, void *bot, const reversi_turn *turn) {
    (void)bot;
    int32_t best = REVERSI_PASS;
    int highest = INT_MIN;
    for (uint64_t rest = turn->placements; rest != 0; rest &= rest - 1) {
        int32_t cell = __builtin_ctzll(rest);
        /* Random numbers break ties. Taking them from host->random makes the games repeatable. */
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
