/* A plugin for the header beside it. It uses every field, and plays a legal cell at random. */
#include <stdlib.h>
#include <string.h>

#include "reversi.h"

static int32_t load(const reversi_host *host, uint32_t game, const char *const *values,
                    void **loaded) {
    *loaded = malloc(1);
    if (host->size >= sizeof *host && host->corners(game) & 1 && strcmp(values[0], "7") == 0 &&
        values[1] == NULL && strcmp(values[2], "true") == 0) {
        return REVERSI_OK;
    }
    host->explain(host, "open got the wrong arguments");
    return REVERSI_FAILED;
}

static int32_t start(const reversi_host *host, void *loaded, uint32_t side, void **bot) {
    uint32_t *own_side = malloc(sizeof *own_side);
    *own_side = side;
    *bot = own_side;
    return host && loaded ? REVERSI_OK : REVERSI_FAILED;
}

static int32_t choose(const reversi_host *host, void *bot, const reversi_turn *turn) {
    reversi_position position = turn->start;
    for (size_t ply = 0; ply < turn->move_count; ply++) {
        position = host->play(position, turn->moves[ply]);
    }
    uint64_t rest = turn->placements;
    __extension__ unsigned __int128 lot = host->random(host);
    for (int skipped = (lot * __builtin_popcountll(rest)) >> 64; skipped > 0; skipped--) {
        rest &= rest - 1;
    }
    int32_t cell = __builtin_ctzll(rest);
    int sound = turn->size >= sizeof *turn && position.side == *(uint32_t *)bot &&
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
        {"bold", "a flag", "true", REVERSI_FLAG, 0, 0},
        {"weight", "a fraction", "0.5", REVERSI_NUMBER, 0, 0},
        {"motto", "a text", NULL, REVERSI_TEXT, 0, 0},
    };
    static const reversi_plugin plugin = {
        REVERSI_ABI_VERSION, REVERSI_6X6 | REVERSI_8X8 | REVERSI_HEX, sizeof plugin,
        "Plays like random.", options, 5, load, start, choose, free, free,
    };
    return &plugin;
}
