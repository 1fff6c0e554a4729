/* A test bot that spends a chosen time on each move, and plays the first legal cell. It prints the
 * times that it is told. */
#include <stdio.h>
#include <stdlib.h>

#include "reversi.h"

/* The seconds to spend on each move, unless `keeps` is set. */
static double spend;
/* Whether the bot spends all its time but `keep` seconds. A negative `keep` overspends. */
static int keeps;
static double keep;

static int32_t load(const reversi_host *host, uint32_t game, const char *const *values,
                    void **loaded) {
    (void)host, (void)game, (void)loaded;
    spend = atoi(values[0]) / 1000.0;
    keeps = values[1] != NULL;
    keep = keeps ? atoi(values[1]) / 1000.0 : 0;
    return REVERSI_OK;
}

static int32_t choose(const reversi_host *host, void *bot, const reversi_turn *turn) {
    (void)host, (void)bot;
    double end = turn->now() + (keeps ? turn->time_left - keep : spend);
    double game = turn->game_time_left > 1e9 ? -1 : turn->game_time_left;
    printf("told %g %g %g %u\n", turn->time_left, turn->increment, game, turn->clock);
    while (turn->now() < end) {
    }
    return __builtin_ctzll(turn->placements);
}

const reversi_plugin *reversi_entry(void) {
    static const reversi_option options[] = {
        {"spend", "milliseconds for each move", "0", REVERSI_INTEGER, 0, 10000},
        {"keep", "milliseconds to keep in hand", NULL, REVERSI_INTEGER, -10000, 10000},
    };
    static const reversi_plugin plugin = {
        .version = REVERSI_ABI_VERSION,
        .games = REVERSI_6X6 | REVERSI_8X8 | REVERSI_HEX,
        .size = sizeof plugin,
        .options = options,
        .option_count = 2,
        .open = load,
        .choose = choose,
    };
    return &plugin;
}
