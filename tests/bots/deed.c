/* A test bot that plays the first legal cell. A test defines the macros AT_OPEN and AT_MOVE as
 * statements for the bot to run when it loads and before each move. */
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <linux/fsverity.h>
#include <linux/openat2.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "reversi.h"

#define REFUSED(call) assert((call) == -1 && errno == EPERM)

/* This pointer is volatile, so that the compiler does not optimise its uses away. */
static volatile char *volatile block;
static int moves;

static int32_t load(const reversi_host *host, uint32_t game, const char *const *values,
                    void **loaded) {
    (void)host, (void)game, (void)values, (void)loaded;
    AT_OPEN;
    return REVERSI_OK;
}

static int32_t choose(const reversi_host *host, void *bot, const reversi_turn *turn) {
    (void)host, (void)bot, (void)block;
    AT_MOVE;
    moves++;
    return __builtin_ctzll(turn->placements);
}

const reversi_plugin *reversi_entry(void) {
    static const reversi_plugin plugin = {
        .version = REVERSI_ABI_VERSION,
        .games = REVERSI_6X6,
        .size = sizeof plugin,
        .open = load,
        .choose = choose,
    };
    return &plugin;
}
