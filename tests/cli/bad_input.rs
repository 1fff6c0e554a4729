//! Tests that a bad argument or manifest gives exit status 2 and a message that names the cause.

use crate::arena::{Arena, START};

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    let arena = Arena::new();
    arena.write("notes.txt", "hello").write("saved.py.txt", "").write("class/ann.py", "");
    for (arguments, cause) in [
        ("match stabel", "did you mean `stable`?"),
        ("match stable:dept=3", "did you mean `depth`?"),
        ("tournament stable:depth=0 house", "a whole number from 1 to 12, not `0`"),
        ("match stable:depth", "write name=value"),
        ("match house:depth=2", "there are none"),
        ("tournament bots/gone.py house", "there is no file or folder bots/gone.py"),
        ("match ntoes.txt", "Did you mean `notes.txt`?"),
        ("match saved.py", "Did you mean `saved.py.txt`?"),
        ("match clas", "no file or folder of that name either. Did you mean `class`?"),
        ("grade clas", "cannot read clas: it does not exist. Did you mean `class`?"),
        ("match absent.py", "Check the name, and which folder you are in"),
        ("saved.py", "as in `reversi match saved.py`"),
        ("match house -games 6", "two hyphens: write --games"),
        ("match house --games six", "--games <N> needs a whole number from 0 up, not `six`"),
        ("match stable depth=3", "as in BOT:depth=3"),
        ("match stable --openings 6", "as in random:6"),
        ("match notes.txt", "this file is not a bot"),
        ("match /dev/zero", "not a regular file"),
        ("match house --games 0", "games must be from 1"),
        ("match house --games -1", "--games"),
        ("match house --jobs 0", "jobs must be from 1"),
        ("match house --game 7x7", "choose 6x6, 8x8 or hex"),
        ("match house --move-time nan", "not a valid number of seconds"),
        ("match house --move-time 0", "the move time must be"),
        ("match house --illegal loose", "did you mean `lose`?"),
        (
            "match house --in-process --memory 5",
            "limits do not work on a bot that runs in this process",
        ),
        ("match house --manifest gone.toml", "cannot read gone.toml"),
        ("match house --manifest /dev/zero", "larger than 1 MiB"),
        ("match house --out nowhere/r.jsonl", "cannot write nowhere/r.jsonl"),
        ("match house --sprt 5,0", "ELO0 must be less than ELO1"),
        ("match house --sprt 0,5 --shard 0/2", "cannot be used with --shard"),
        ("tournament --shard 2/2", "K from 0 to N-1"),
        ("tournament house", "needs two bots"),
        ("--seed 2 match house", "put `match` before --seed"),
        ("tournamnet", "tournament"),
        ("perft 2 --position --OX--", "36, 64 or 61 cells"),
        (
            &format!("move house --position '{START}' --game hex"),
            "the position is on the 6x6 board",
        ),
        (&format!("move house --position '{} O'", "X".repeat(36)), "the game is over"),
        (&format!("tournament {}", "random ".repeat(1001)), "at most 1,000 bots"),
    ] {
        assert_eq!(arena.run(arguments).exits(2).warns(cause).stdout, "");
    }
}

#[test]
fn a_bad_manifest_is_refused_with_its_line() {
    let entry = "[[strategy]]\nname = \"a\"\nplugin = \"stable\"\n";
    for (manifest, cause) in [
        ("[tournament]\ngmaes = 3\n".into(), ":2: unknown key `gmaes`: did you mean `games`?"),
        ("[tournament]\n\ngames = 0\n".into(), ":3: games must be from 1"),
        ("[tournament]\ngame = \"hexx\"\n".into(), ":2: \"hexx\" is not a game"),
        (
            "[tournament]\nseed = \"one\"\n".into(),
            ":2: invalid type: string \"one\", expected a whole number",
        ),
        ("[[stratgy]]\n".into(), ":1: unknown key `stratgy`: did you mean `strategy`?"),
        ("[strategy]\nname = \"a\"\n".into(), ":1: write [[strategy]]"),
        ("[[strategy]]\nname = \"a\"\n".into(), ":1: missing key `plugin`"),
        ("[[strategy]]\nname = a\n".into(), ":2: "),
        (
            entry.replace("stable", r"bots\mine.py"),
            ":3: a backslash is not allowed here: write the path with /",
        ),
        (entry.repeat(2), ":5: the name `a` is already used at strategies.toml:2"),
        (entry.replace("stable", "huose"), ":3: unknown bot `huose`: did you mean `house`?"),
        (format!("[tournament]\ngames = 50%\n{entry}"), ":2: `50%` is not a valid value"),
        (entry.replace("stable", "gone.so"), ":3: there is no file or folder gone.so"),
        (
            format!("{entry}options = {{ detph = 1 }}\n"),
            ":4: unknown option `detph`: did you mean `depth`?",
        ),
        (
            format!("{entry}options = {{ depth = 1.5 }}\n"),
            ":4: the option `depth` takes a whole number",
        ),
    ] {
        Arena::new()
            .write("strategies.toml", manifest)
            .run("")
            .exits(2)
            .warns(&format!("strategies.toml{cause}"));
    }
}
