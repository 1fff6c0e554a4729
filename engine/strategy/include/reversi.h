/* The C interface between the reversi engine and a bot. The comments in this file are the
 * interface's specification.
 *
 * A plugin is a shared library that exports one function, reversi_entry. These rules let a
 * plugin work with any version of the engine, older or newer than this header:
 *
 * - A structure with a `size` field may gain new fields at its end. `size` holds the sizeof of
 *   the structure as its creator was compiled. Never test `size` for equality. Before you use a
 *   field that is marked as added later, check that `size` is large enough to include it.
 * - A structure without a `size` field never changes.
 * - Any further optional feature of a plugin is an "ability", which the engine asks for by name.
 *
 * All text is NUL-terminated UTF-8. A pointer that the engine passes to a function is valid only
 * until that function returns, and only on the calling thread. */
#ifndef REVERSI_H
#define REVERSI_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define REVERSI_ABI_VERSION 1

/* The games. Each is one bit, so a plugin can list several games by combining them with |. */
enum { REVERSI_6X6 = 1, REVERSI_8X8 = 2, REVERSI_HEX = 4 };

enum { REVERSI_BLACK = 0, REVERSI_WHITE = 1 };

/* The goals: whether the side with the most discs wins, or the side with the fewest. */
enum { REVERSI_MOST = 0, REVERSI_FEWEST = 1 };

/* Moves and return codes. A move is either REVERSI_PASS or the number of a cell. Cells are
 * numbered from 0 in reading order: a1, b1, ... on a square board, and 11, 12, 13, 14, 15, 21,
 * ... on hex. In a set of cells, bit i stands for cell i.
 *
 * Under the rule `--illegal random`, a failure in `choose` does not forfeit the game. The engine
 * plays a random move for the bot. After REVERSI_FAILED, the engine asks the same bot for its next
 * move. After REVERSI_DIED, it first starts a new bot, in the middle of the game. */
enum {
    REVERSI_OK = 0,
    REVERSI_PASS = -1,
    REVERSI_NO_MOVE = -2, /* the bot's answer is not a move; treated as an illegal move */
    REVERSI_FAILED = -3,  /* the bot hit an error, and forfeits the game */
    REVERSI_RESIGN = -4,  /* the bot resigns and forfeits; engine 0.1.0 sees an illegal move */
    REVERSI_DIED = -5     /* as REVERSI_FAILED, but the bot cannot be asked again; an engine
                           * whose reversi_host has no `goal` sees an illegal move */
};

typedef struct reversi_position {
    uint64_t mover; /* the discs of the side to move */
    uint64_t opponent;
    uint32_t game;
    uint16_t side;            /* the side to move */
    uint16_t opponent_passed; /* 1 if passing now would end the game */
} reversi_position;

/* The clock by which a bot's time is counted. */
enum {
    REVERSI_UNTIMED = 0,   /* there is no time control, only a limit on the CPU time for a move */
    REVERSI_CPU_CLOCK = 1, /* the CPU time of all the bot's threads */
    REVERSI_WALL_CLOCK = 2
};

typedef struct reversi_turn {
    size_t size;
    reversi_position position;
    uint64_t placements;    /* the cells where the bot may play; never empty */
    reversi_position start; /* the position in which the game began */
    const int8_t *moves;    /* every move since `start`, including passes; never NULL */
    size_t move_count;

    /* Added later: all fields from here on. Times are in seconds, as they were when the turn
     * began. */
    double time_left;      /* the bot loses on time if this move takes longer */
    double increment;      /* the time that is added to the bot's game clock after this move */
    double game_time_left; /* the time on the bot's game clock, or infinity if there is none */
    uint32_t clock;
    /* Reads the clock that counts. Only the difference between two readings has a meaning. A
     * plugin may store this pointer, and call it from any thread. */
    double (*now)(void);
} reversi_turn;

/* The functions that the engine provides to a bot. */
typedef struct reversi_host {
    size_t size;
    /* Returns the next 64 bits of the bot's random stream for this game. */
    uint64_t (*random)(const struct reversi_host *host);
    /* Gives the engine a message. If the current call then returns REVERSI_FAILED or
     * REVERSI_NO_MOVE, the message is shown as the reason. If the call returns a move, the
     * message is a remark that `reversi check` shows. The engine copies the text. */
    void (*explain)(const struct reversi_host *host, const char *text);

    /* The rules of the game. A plugin may store these five function pointers, and call them at
     * any time from any thread. */
    uint64_t (*placements)(reversi_position position);
    uint64_t (*flips)(reversi_position position, int32_t cell); /* 0 for an illegal placement */
    uint64_t (*stable)(reversi_position position);              /* the mover's stable discs */
    reversi_position (*play)(reversi_position position, int32_t move); /* a legal move, or a pass */
    uint64_t (*corners)(uint32_t game);

    /* Added later. The goal is the same in all calls that use one `loaded` pointer. An engine that
     * lacks this field plays only REVERSI_MOST. reversi_goal below does the check of `size`. */
    uint32_t goal;
} reversi_host;

/* Returns REVERSI_MOST or REVERSI_FEWEST, under any version of the engine. */
static inline uint32_t reversi_goal(const reversi_host *host) {
    return host->size > offsetof(reversi_host, goal) ? host->goal : (uint32_t)REVERSI_MOST;
}

enum {
    REVERSI_TEXT = 0,
    REVERSI_INTEGER = 1, /* a whole number from `min` to `max` */
    REVERSI_NUMBER = 2,
    REVERSI_FLAG = 3, /* "true" or "false" */
    REVERSI_PATH = 4  /* a file or folder; the bot gets its absolute path, and may read it */
};

/* An option that users may set. The engine checks the user's value against `kind`. */
typedef struct reversi_option {
    const char *name;
    const char *help;
    const char *fallback; /* the default value, or NULL */
    uint32_t kind;
    int64_t min, max;
} reversi_option;

/* The table that describes a plugin. The engine calls `open` once. For each game it then calls
 * `start`, `choose` for each move, and `finish`. Finally it calls `close`. Only `choose` is
 * required. If there is no `start`, `choose` receives the `loaded` pointer as its `bot`.
 *
 * All calls that use one `loaded` pointer and its bots come from one thread, one game at a time.
 * Other threads may be using other `loaded` pointers at the same time.
 *
 * A worker process forks after `open`, before each `start`. So changes made during a game are
 * gone in the next game, and threads created in `open` do not exist during a game. A worker may
 * be killed without a call to `finish` or `close`. A worker ignores and blocks SIGHUP, SIGINT
 * and SIGTERM. A worker with several threads is paused between calls, unless the user allows
 * pondering. */
typedef struct reversi_plugin {
    uint32_t version; /* REVERSI_ABI_VERSION */
    uint32_t games;
    size_t size;
    const char *about; /* one line that describes how the bot plays, or NULL */
    const reversi_option *options;
    size_t option_count;

    /* `values` holds the value of each of `options` as text, or NULL for an option with no
     * value. Both `open` and `start` return REVERSI_OK or REVERSI_FAILED. */
    int32_t (*open)(const reversi_host *host, uint32_t game, const char *const *values,
                    void **loaded);
    int32_t (*start)(const reversi_host *host, void *loaded, uint32_t side, void **bot);
    /* Called only when there is a legal placement. Returns a move, REVERSI_NO_MOVE,
     * REVERSI_FAILED, REVERSI_DIED or REVERSI_RESIGN. */
    int32_t (*choose)(const reversi_host *host, void *bot, const reversi_turn *turn);
    void (*finish)(void *bot);   /* called once for each `start` that succeeded */
    void (*close)(void *loaded); /* called once for each `open` that succeeded */

    /* Added later. Returns the structure for the ability called `name`, or NULL if the plugin
     * does not have or does not recognise that ability. The engine may call this function at any
     * time, from any thread. */
    const void *(*ability)(const char *name);
} reversi_plugin;

/* The ability to report statistics for a move, which `reversi move` and `--show` print. */
#define REVERSI_THINKING "reversi.thinking"

typedef struct reversi_thinking {
    size_t size;
    double margin;  /* the expected final score (the bot's discs minus the opponent's), or NaN */
    uint64_t nodes; /* the number of positions that the bot searched, or 0 */
    uint64_t depth; /* the number of plies that the bot looked ahead, or 0 */
} reversi_thinking;

typedef struct reversi_thinking_ability {
    /* The engine calls `tell` after `choose`, as part of the move. Set the fields of `thinking`
     * that the bot knows; the engine has already set them to NaN and 0. A crash or a timeout in
     * `tell` forfeits the game, just as in `choose`. */
    void (*tell)(void *bot, reversi_thinking *thinking);
} reversi_thinking_ability;

/* Returns the plugin's table. The table, and all that it points to, must never change or be
 * freed. */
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
