//! Tests Python bots that use threads, child processes and signals.

use super::{assert_plays, bot};
use crate::arena::{Arena, FIRST_PY, lacks};

const POOL: &str = "from concurrent.futures import ThreadPoolExecutor\n\
                    pool = ThreadPoolExecutor(1)\npool.submit(int).result()";

#[test]
fn threads_from_loading_serve_each_game_and_no_game_sees_another() {
    if lacks("python3") {
        return;
    }
    let source = |top, run| {
        format!(
            "{top}\nimport random\nseen = []\ndef choose(moves):\n    seen.append(moves)\n    \
             return moves[(len(seen) + random.randrange(9)) % len(moves)]\n\
             def move(board, me): return {run}\n"
        )
    };
    let arena = Arena::new();
    arena.write("plain.py", source("", "choose(legal_moves(board, me))"));
    arena.write("bot.py", source(POOL, "pool.submit(choose, legal_moves(board, me)).result()"));
    let games = |bot| arena.games(&format!("match {bot} --games 3 --jobs 1"));
    assert_eq!(games("bot.py"), games("plain.py"));
}

#[test]
#[cfg(not(feature = "general-unix"))]
fn a_bot_with_threads_cannot_fork_either() {
    if lacks("python3") {
        return;
    }
    let source = bot(&format!("import os\n{POOL}"), "pool.submit(os.fork).result() or os._exit(0)");
    Arena::new().write("bot.py", source).run("match bot.py --games 1").warns("PermissionError");
}

#[test]
fn the_signals_that_stop_a_run_do_not_reach_a_game() {
    if lacks("python3") {
        return;
    }
    let top = "import os, signal\ninterpreter = os.getpid()\ndef stop():\n    \
               for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:\n        \
                   os.kill(interpreter, number); os.kill(os.getpid(), number)\n\
               stop()";
    assert_plays(Arena::new().write("bot.py", bot(top, "stop()")), "bot.py");
}

#[test]
fn without_the_sandbox_a_bot_can_terminate_its_processes() {
    if lacks("python3") {
        return;
    }
    let top = "import multiprocessing, signal, subprocess\ndef try_them():\n    \
               fork = multiprocessing.get_context('fork').Process(target=signal.pause)\n    \
               fork.start(); fork.terminate(); fork.join()\n    \
               program = subprocess.Popen(['sleep', '999']); program.terminate()\n    \
               assert fork.exitcode == program.wait() == -signal.SIGTERM\n\
               try_them()";
    assert_plays(Arena::new().write("bot.py", bot(top, "try_them()")), "bot.py --no-sandbox");
}

#[test]
fn without_the_sandbox_a_pool_runs_the_bots_own_functions() {
    if lacks("python3") {
        return;
    }
    let top = "import multiprocessing\ndef double(n): return 2 * n\npools = []\n\
               def pool(method):\n    \
                   if not pools: pools.append(multiprocessing.get_context(method).Pool(1))\n    \
                   return pools[0]";
    for (early, method) in [("", "fork"), ("", "spawn"), ("pool('fork')", "fork")] {
        let each_move = format!("assert pool('{method}').map(double, [1, 2]) == [2, 4]");
        let source = bot(&format!("{top}\n{early}"), &each_move);
        assert_plays(Arena::new().write("bot.py", source), "bot.py --no-sandbox");
    }
}

#[test]
fn a_games_processes_do_not_last_into_the_next() {
    if lacks("python3") {
        return;
    }
    // In each game the bot locks a file and hands the lock to a child process. If that child
    // outlived the game, the next game would wait for the lock.
    let top = "import fcntl, subprocess\nchildren = []\ndef hold():\n    \
               lock = open('lock', 'w'); fcntl.flock(lock, fcntl.LOCK_EX)\n    \
               children.append(subprocess.Popen(['sleep', '999'], stdin=lock))";
    let arena = Arena::new();
    arena.write("bot.py", bot(top, "children or hold()")).write("first.py", FIRST_PY);
    assert_plays(&arena, "bot.py first.py --no-sandbox");
}

#[test]
fn a_pool_of_threads_works() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let each_move = "with ThreadPool(2) as pool: assert pool.map(abs, [-1]) == [1]";
    arena.write("pool.py", bot("from multiprocessing.pool import ThreadPool", each_move));
    assert_plays(&arena, "pool.py");
}
