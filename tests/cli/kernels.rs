//! Tests the sandbox on older Linux kernels, most of which `old-kernel.c` simulates. Also tests the
//! system calls that the sandbox restricts, and the reports of segmentation faults.

use std::process::Command;

use crate::arena::{Arena, FIRST_JS, FIRST_PY, PROGRAM, Run, lacks, skip};

const MATCH: [&str; 6] = ["match", "bot.c", "random", "--games", "1", "--json"];

/// An arena with the program `old-kernel` in it. Returns `None` if there is no C compiler.
fn arena() -> Option<Arena> {
    if lacks("cc") {
        return None;
    }
    let arena = Arena::new();
    arena.write("old-kernel.c", include_str!("../bots/old-kernel.c"));
    Run::of(arena.program("cc").args(["-pthread", "-o", "old-kernel", "old-kernel.c"])).succeeds();
    Some(arena)
}

/// Writes `bot.c`. The bot runs the C statements `at_open` when it loads, and `at_move` before each
/// move.
fn write_bot(arena: &Arena, at_open: &str, at_move: &str) {
    let [at_open, at_move] = [at_open, at_move].map(|deed| deed.replace('\n', " "));
    let source = include_str!("../bots/deed.c");
    arena.write("bot.c", format!("#define AT_OPEN {at_open}\n#define AT_MOVE {at_move}\n{source}"));
}

fn reversi_on(kernel: &str, arena: &Arena) -> Command {
    let mut command = arena.program("./old-kernel");
    command.args([kernel, PROGRAM]);
    command
}

/// Runs a match, asserts that the first bot forfeited no game, and returns stderr.
#[track_caller]
fn plays(command: &mut Command) -> String {
    let run = Run::of(command);
    let warnings = run.stderr.clone();
    assert_eq!(run.json()["forfeits"][0], 0, "{warnings}");
    warnings
}

#[test]
fn a_kernel_without_landlock_is_named_once() {
    let Some(arena) = arena() else { return };
    arena.write("class/a.js", FIRST_JS).write("class/b.js", FIRST_JS);
    for arguments in
        [&["tournament", "class/a.js", "class/b.js"][..], &["grade", "class", "--games", "1"]]
    {
        let run = Run::of(reversi_on("no-landlock", &arena).args(arguments)).succeeds();
        let warning = "the sandbox cannot stop bots from reading and writing your files";
        assert_eq!(run.stderr.matches(warning).count(), 1);
    }
}

#[test]
fn early_landlock_lets_no_bot_empty_a_file() {
    let Some(arena) = arena() else { return };
    // The sandbox lets `bot.c` read `bot.txt`, because the two names have the same stem.
    let path = format!("\"{}\"", arena.path("bot.txt").display());
    for deed in [
        format!("open({path}, O_RDONLY | O_TRUNC)"),
        format!("open({path}, O_ACCMODE | O_TRUNC)"),
        format!("open({path}, O_WRONLY | O_TRUNC)"),
        #[cfg(target_arch = "x86_64")]
        format!("syscall(SYS_open, {path}, O_RDONLY | O_TRUNC)"),
        format!("syscall(SYS_openat2, AT_FDCWD, {path}, &(struct open_how){{O_TRUNC}}, 24)"),
        format!("creat({path}, 0600)"),
        format!("truncate({path}, 0)"),
    ] {
        arena.write("bot.txt", "kept");
        write_bot(&arena, &deed, "assert(creat(\"own\", 0600) != -1 && unlink(\"own\") == 0)");
        for kernel in ["landlock-1", "landlock-2"] {
            plays(reversi_on(kernel, &arena).args(MATCH));
            assert_eq!(arena.read("bot.txt"), "kept", "{deed} under {kernel}");
        }
        plays(reversi_on("landlock-1", &arena).args(MATCH).arg("--no-sandbox"));
        assert_eq!(arena.read("bot.txt"), "", "{deed} does nothing anyway");
    }
}

#[test]
fn no_bot_changes_a_file_through_ioctl() {
    let Some(arena) = arena() else { return };
    arena.write("bot.txt", "").write("secret", "");
    let [own, secret] = ["bot.txt", "secret"].map(|name| arena.path(name).display().to_string());
    // If the sandbox allowed these `ioctl` calls, their null argument would make them fail with an
    // error other than `EPERM`.
    let deeds = format!(
        "REFUSED(open(\"{secret}\", O_ACCMODE));
         int file = open(\"{own}\", O_RDONLY);
         REFUSED(ioctl(file, FS_IOC_SETFLAGS, NULL));
         REFUSED(ioctl(file, FS_IOC_SETVERSION, NULL));
         REFUSED(ioctl(file, FS_IOC_FSSETXATTR, NULL));
         REFUSED(ioctl(file, FS_IOC_ENABLE_VERITY, NULL))"
    );
    write_bot(&arena, &deeds, "");
    plays(arena.program(PROGRAM).args(MATCH));
}

#[test]
fn without_a_gate_the_fixed_rules_hold_and_the_warning_says_why() {
    let Some(arena) = arena() else { return };
    // Signal 0 only checks the permission to send a signal. While a bot loads, its parent process
    // is the judge.
    let at_open = "REFUSED(socket(AF_UNIX, SOCK_STREAM, 0));
         REFUSED(execl(\"/bin/false\", \"false\", NULL));
         REFUSED(kill(0, 0));
         REFUSED(kill(-getpid(), 0));
         REFUSED(kill(getppid(), 0))";
    let at_move =
        format!("REFUSED(fork()); REFUSED(kill({}, 0)); assert(raise(0) == 0)", std::process::id());
    write_bot(&arena, at_open, &at_move);
    for (kernel, cause, no_cause) in [
        ("listener", "another program", "Linux 5.5"),
        ("landlock-3", "another program", "Linux 5.5"),
        ("5.4", "Linux 5.5", "another program"),
    ] {
        let warnings = plays(reversi_on(kernel, &arena).args(MATCH));
        assert!(warnings.contains(cause) && !warnings.contains(no_cause), "{kernel}: {warnings}");
    }
}

#[test]
fn without_a_gate_python_plays_and_signals_are_warned_of_only_if_they_pass() {
    let Some(arena) = arena().filter(|_| !lacks("python3")) else { return };
    let arguments = ["match", "bot.py", "random", "--games", "2", "--json"];
    for kernel in ["listener", "landlock-3", "5.4"] {
        arena.write("bot.py", FIRST_PY);
        let warned = plays(reversi_on(kernel, &arena).args(arguments)).contains("signalling");

        arena.write("bot.py", format!("import os\nos.kill({}, 0)\n{FIRST_PY}", std::process::id()));
        let run = Run::of(reversi_on(kernel, &arena).args(arguments));
        assert_eq!(warned, !run.stderr.contains("PermissionError"), "{kernel}: {}", run.stderr);
    }
}

#[test]
fn a_bot_inherits_no_descriptor_even_without_close_range() {
    let Some(arena) = arena() else { return };
    arena.write("log", "");
    write_bot(&arena, "write(9, \"leak\", 4)", "");
    let mut shell = arena.program("sh");
    shell.args(["-c", "exec \"$@\" 9>>log", "sh", "./old-kernel", "5.4", PROGRAM]);
    plays(shell.args(MATCH).arg("--no-sandbox"));
    assert_eq!(arena.read("log"), "");
}

#[test]
fn workers_start_under_memfd_noexec_or_the_setting_is_named() {
    let arena = Arena::new();
    // Each PID namespace has its own `memfd_noexec` setting. The script changes the setting only if
    // it is process 1, which proves that it runs in the new namespace.
    let at_level = |level: u8, program: &str| {
        let script = format!("[ $$ = 1 ] && echo {level} >/proc/sys/vm/memfd_noexec && \"$@\"");
        let mut command = arena.program("unshare");
        command.args(["--pid", "--fork", "--mount-proc", "sh", "-c", &script, "sh", program]);
        command
    };
    if !at_level(1, "true").output().is_ok_and(|output| output.status.success()) {
        return skip("root, unshare and Linux 6.3");
    }
    arena.write("bot.js", FIRST_JS);
    let match_of = |bot| ["match", bot, "random", "--games", "1", "--json"];

    assert_eq!(plays(at_level(1, PROGRAM).args(match_of("bot.js"))), "");
    let run = Run::of(at_level(2, PROGRAM).args(match_of("bot.js"))).warns("vm.memfd_noexec is 2");
    assert_ne!(run.status, Some(0));
    // Stock bots run without a worker process, so they play even at level 2.
    plays(at_level(2, PROGRAM).args(match_of("house")));
}

#[test]
fn setting_the_affinity_succeeds_and_changes_nothing() {
    let Some(arena) = arena() else { return };
    let deed = "cpu_set_t before, one, after;
         assert(sched_getaffinity(0, sizeof before, &before) == 0);
         CPU_ZERO(&one);
         CPU_SET(sched_getcpu(), &one);
         assert(sched_setaffinity(0, sizeof one, &one) == 0);
         assert(sched_getaffinity(0, sizeof after, &after) == 0 && CPU_EQUAL(&before, &after))";
    write_bot(&arena, deed, deed);
    plays(arena.program(PROGRAM).args(MATCH));
}

#[test]
fn a_segmentation_fault_names_the_memory_limit_only_if_that_caused_it() {
    let Some(arena) = arena() else { return };
    let too_much = "block = malloc(1 << 30)";
    let mapping = "mmap(NULL, 1 << 30, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)";
    for (at_open, at_move, is_the_cause) in [
        ("", "for (;;) { block = malloc(1 << 20); *block = 1; }", true),
        (too_much, "block[1 << 29] = 1", true),
        ("", &format!("block = {mapping}; *block = 1"), true),
        (&format!("{too_much}; *block = 1"), "", true),
        ("", "*block = 1", false),
        // In the last two cases the bot survives the failed `malloc`, and crashes later for an
        // unrelated reason.
        (too_much, "if (moves == 1) *block = 1", false),
        (too_much, "block = \"constant\"; *block = 1", false),
    ] {
        write_bot(&arena, at_open, at_move);
        let run = Run::of(arena.program(PROGRAM).args(MATCH).args(["--memory", "64"]));
        let report = run.warns("SIGSEGV").stderr;
        assert_eq!(report.contains("64 MB of memory"), is_the_cause, "{at_move}: {report}");
    }
}

#[test]
fn a_stack_overflow_is_told_from_other_segmentation_faults() {
    let Some(arena) = arena() else { return };
    write_bot(&arena, "block = malloc(1 << 30)", "for (;;) *(block = alloca(1024)) = 1");
    Run::of(arena.program(PROGRAM).args(MATCH).args(["--memory", "64"]))
        .warns("after a stack overflow");
}
