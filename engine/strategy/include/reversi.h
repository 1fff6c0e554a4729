/* The interface between the reversi engine and a bot. These comments are its specification.
 *
 * A plugin is a shared library that exports one function, reversi_entry. It works with every
 * engine, older or newer than this header:
 *
 * - A structure with a `size` field may grow at the end. The field holds the sizeof that its maker
 *   knew. Never compare it for equality, and check it before using a field marked as added later.
 * - A structure without one never changes.
 * - Whatever else a plugin can do is an ability, which the engine asks for by name.
 *
 * All text is UTF-8 and ends with a NUL. A pointer that the engine passes to a function is valid
 * until that function returns, and on that thread only.
 */
#ifndef REVERSI_H
#define REVERSI_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define REVERSI_ABI_VERSION 1

/* Each game is a bit, so that a plugin can name several. */
enum { REVERSI_6X6 = 1, REVERSI_8X8 = 2, REVERSI_HEX = 4 };

enum { REVERSI_BLACK = 0, REVERSI_WHITE = 1 };

/* A move is REVERSI_PASS or a cell. Cells count from 0 in reading order: a1, b1, ... on a square
 * board, and 11, 12, 13, 14, 15, 21, ... on hex. A set of cells has bit i for cell i. */
enum {
    REVERSI_OK = 0,
    REVERSI_PASS = -1,
    REVERSI_NO_MOVE = -2, /* an answer that is no move, which counts as an illegal one */
    REVERSI_FAILED = -3,  /* the bot cannot go on, and forfeits */
    REVERSI_RESIGN = -4   /* the bot gives up, which is a forfeit too; illegal in 0.1.0 */
};

typedef struct reversi_position {
    uint64_t mover; /* the discs of the side to move */
    uint64_t opponent;
    uint32_t game;
    uint16_t side;            /* the side to move */
    uint16_t opponent_passed; /* 1 if passing now would end the game */
} reversi_position;

typedef struct reversi_turn {
    size_t size;
    reversi_position position;
    uint64_t placements;    /* the legal ones in `position`; never empty */
    reversi_position start; /* where the game began */
    const int8_t *moves;    /* every move since, passes included; never NULL */
    size_t move_count;
} reversi_turn;

/* What the engine offers a bot. */
typedef struct reversi_host {
    size_t size;
    /* The next 64 bits of this game's random stream. */
    uint64_t (*random)(const struct reversi_host *host);
    /* Says why this call returns REVERSI_FAILED or REVERSI_NO_MOVE. With a move, the text is a
     * remark that `reversi check` shows. The engine copies it. */
    void (*explain)(const struct reversi_host *host, const char *text);

    /* The rules. These functions may be kept, and called from any thread. */
    uint64_t (*placements)(reversi_position position);
    uint64_t (*flips)(reversi_position position, int32_t cell); /* 0 for an illegal placement */
    uint64_t (*stable)(reversi_position position);              /* of the side to move */
    reversi_position (*play)(reversi_position position, int32_t move); /* a legal move, or a pass */
    uint64_t (*corners)(uint32_t game);
} reversi_host;

enum {
    REVERSI_TEXT = 0,
    REVERSI_INTEGER = 1, /* from min to max */
    REVERSI_NUMBER = 2,
    REVERSI_FLAG = 3, /* "true" or "false" */
    REVERSI_PATH = 4  /* made absolute, and readable in the sandbox */
};

/* An option that users may set. The engine checks their value against its kind. */
typedef struct reversi_option {
    const char *name;
    const char *help;
    const char *fallback; /* the default, or NULL */
    uint32_t kind;
    int64_t min, max;
} reversi_option;

/* The calls come in this order: open, then for each game start, choose..., finish, then close.
 * Only `choose` is required; without `start`, it gets `loaded` as its bot.
 *
 * All calls on one `loaded` and its bots come from one thread, one game at a time. Other threads
 * may be using their own. A worker process forks between `open` and each `start`, so what a game
 * changes is gone afterwards, and threads made in `open` are not there in a game. A worker may be
 * ended without `finish` or `close`. It ignores and blocks SIGHUP, SIGINT and SIGTERM. */
typedef struct reversi_plugin {
    uint32_t version; /* REVERSI_ABI_VERSION */
    uint32_t games;
    size_t size;
    const char *about; /* one line on how it plays, or NULL */
    const reversi_option *options;
    size_t option_count;

    /* `values` has the text of each of `options`, or NULL where there is none.
     * Returns REVERSI_OK or REVERSI_FAILED, and so does `start`. */
    int32_t (*open)(const reversi_host *host, uint32_t game, const char *const *values,
                    void **loaded);
    int32_t (*start)(const reversi_host *host, void *loaded, uint32_t side, void **bot);
    /* Called only when there is a legal placement. Returns a move, REVERSI_NO_MOVE,
     * REVERSI_FAILED or REVERSI_RESIGN. */
    int32_t (*choose)(const reversi_host *host, void *bot, const reversi_turn *turn);
    void (*finish)(void *bot);   /* follows each `start` that succeeded */
    void (*close)(void *loaded); /* follows an `open` that succeeded */

    /* Added later. Returns the structure of the ability of this name, or NULL if the plugin lacks
     * it or does not know the name. It may be called at any time, from any thread. */
    const void *(*ability)(const char *name);
} reversi_plugin;

/* The ability to say how a move came about, which `reversi move` and `--show` print. */
#define REVERSI_THINKING "reversi.thinking"

typedef struct reversi_thinking {
    size_t size;
    double margin;  /* the final margin that the bot expects for its own side, in discs, or NaN */
    uint64_t nodes; /* the positions that it looked at, or 0 */
    uint64_t depth; /* the plies that it looked ahead, or 0 */
} reversi_thinking;

typedef struct reversi_thinking_ability {
    /* May follow a `choose`, and sets what the bot knows: the engine has set NaN and 0. It is called
     * only if a user looks on, so it must not change how the bot plays. A crash or a timeout in it
     * forfeits the game, as one in `choose` does. */
    void (*tell)(void *bot, reversi_thinking *thinking);
} reversi_thinking_ability;

/* The table, and all that it points to, must never change or be freed. */
#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
const reversi_plugin *reversi_entry(void);

#ifdef __cplusplus
}
#endif

#endif
