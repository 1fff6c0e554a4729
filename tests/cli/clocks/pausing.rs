//! Tests that a bot which could work during its opponent's turn is paused then.

use serde_json::json;

use super::arena;
use crate::arena::{bot, lacks};

/// The start of a bot that writes its process ID to a file on each of its turns.
const SIGN: &str = "open('pid', 'w').write(str(os.getpid()))";

/// An opponent that forfeits unless that process is paused, or awake if `PAUSED` is 0, on each of
/// the opponent's turns. A pause takes a moment to take effect, so the opponent waits for one.
const WATCHER: &str = "import time
PAUSED = 0
def state():
    return open(f\"/proc/{open('pid').read()}/stat\").read().rsplit(') ')[1][0]
def look():
    end = time.monotonic() + 10 * PAUSED
    while state() != 'T' and time.monotonic() < end: time.sleep(0.001)
    assert (state() == 'T') == PAUSED";

#[test]
fn a_bot_with_threads_or_a_program_is_paused_unless_it_may_ponder() {
    if lacks("python3") {
        return;
    }
    let arena = arena();
    let thread = "threading.Thread(target=time.sleep, args=[99], daemon=True).start()";
    arena.write("plain.py", bot("import os", SIGN));
    arena.write("early.py", bot(&format!("import os, threading, time\n{thread}"), SIGN));
    arena.write("late.py", bot("import os, threading, time", &format!("{SIGN}; {thread}")));
    arena.write(
        "program.py",
        format!(
            "import os\ninput(); print('ready')\nwhile True:\n  \
             move = input().split()[2]\n  {SIGN}\n  print(move)"
        ),
    );
    arena.write("watcher.py", bot(WATCHER, "look()"));
    let program = "'program:command=python3 program.py'";
    for (name, flags, is_paused) in [
        ("early.py", "", true),
        ("late.py", "", true),
        ("late.py", "--time 60", true),
        (program, "", true),
        ("late.py", "--ponder", false),
        (program, "--ponder", false),
        // Only Linux's own code can count a bot's threads.
        ("plain.py", "", cfg!(feature = "general-unix")),
    ] {
        let watcher = format!("watcher.py:PAUSED={}", u8::from(is_paused));
        let result = arena.json(&format!("match {name} {watcher} --no-sandbox --games 1 {flags}"));
        assert_eq!(result["forfeits"], json!([0, 0]), "{name} {flags}");
    }
}
