/* A test bot that checks every field of reversi.h against the engine, and plays the first legal
 * cell. Define the macro VERSION to make the bot claim another ABI version. */
#include <stdlib.h>
#include <string.h>

#include "reversi.h"

#ifndef VERSION
#define VERSION REVERSI_ABI_VERSION
#endif

static int32_t load(const reversi_host *host, uint32_t game, const char *const *values,
                    void **loaded) {
    static int state;
    *loaded = &state;
    if (host->size == sizeof *host && host->corners(game) & 1 && strcmp(values[0], "7") == 0 &&
        values[1] == NULL) {
        return REVERSI_OK;
    }
    host->explain(host, "open got the wrong arguments");
    return REVERSI_FAILED;
}

static int32_t start(const reversi_host *host, void *loaded, uint32_t side, void **bot) {
    (void)host;
    uint32_t *own_side = malloc(sizeof *own_side);
    *own_side = side;
    *bot = own_side;
    return loaded ? REVERSI_OK : REVERSI_FAILED;
}

static int32_t choose(const reversi_host *host, void *bot, const reversi_turn *turn) {
    reversi_position position = turn->start;
    for (size_t ply = 0; ply < turn->move_count; ply++) {
        position = host->play(position, turn->moves[ply]);
    }
    int32_t cell = __builtin_ctzll(host->placements(position));
    int sound = turn->size == sizeof *turn && position.side == *(uint32_t *)bot &&
                turn->placements == host->placements(position) &&
                memcmp(&position, &turn->position, sizeof position) == 0 &&
                host->flips(position, cell) & position.opponent &&
                !(host->stable(position) & ~position.mover);
    return sound ? cell : REVERSI_FAILED;
}

const reversi_plugin *reversi_entry(void) {
    static const reversi_option options[] = {
        {"level", "a number", "7", REVERSI_INTEGER, 1, 9},
        {"book", "a file", NULL, REVERSI_PATH, 0, 0},
    };
    static const reversi_plugin plugin = {
        VERSION, REVERSI_6X6 | REVERSI_8X8 | REVERSI_HEX, sizeof plugin, "Checks the ABI.", options,
        2, load, start, choose, free, NULL, NULL,
    };
    return &plugin;
}
