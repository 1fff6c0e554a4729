/* A test bot that imitates a plugin built with a future reversi.h. Its function table is larger,
 * and it offers an ability that this engine does not know. It plays the first legal cell. */
#include <stdlib.h>
#include <string.h>

#include "reversi.h"

static int32_t choose(const reversi_host *host, void *bot, const reversi_turn *turn) {
    (void)host;
    (void)bot;
    return __builtin_ctzll(turn->placements);
}

static void tell(void *bot, reversi_thinking *thinking) {
    (void)bot;
    thinking->margin = -2.5;
    thinking->depth = thinking->size >= sizeof *thinking ? 7 : 0;
}

static const void *ability(const char *name) {
    static const reversi_thinking_ability thinking = {tell};
    return strcmp(name, REVERSI_THINKING) == 0 ? (const void *)&thinking
           : strcmp(name, "later.ability") == 0 ? "unused"
                                                : NULL;
}

const reversi_plugin *reversi_entry(void) {
    static const struct {
        reversi_plugin known;
        void (*later[3])(void);
    } plugin = {
        {.version = REVERSI_ABI_VERSION,
         .games = REVERSI_6X6,
         .size = sizeof plugin,
         .choose = choose,
         .ability = ability},
        {abort, abort, abort},
    };
    return &plugin.known;
}
