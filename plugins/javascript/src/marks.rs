//! Adds marks to a bot's source, which record the line of the player's `return` and of a `throw`.
//!
//! `QuickJS` knows the line of neither a returned value nor a thrown string. A mark stores its line
//! in `__host.line` or `__host.thrownAt`. Only the function that the judge calls gets marks on its
//! `return`s, so the bot's search is not slowed down. No line changes its number.

use reversi_text::outline::{Function, Outline};

/// Each mark contains this comment, which is a syntax error inside a string or a regular
/// expression. So a source that still compiles has no mark where the outline misread the code.
const GUARD: &str = r"/*\u*/";

/// Returns the marked source. `wanted` is the name of the player, if the user has given one.
pub fn add(source: &str, outline: &Outline, wanted: Option<&str>) -> String {
    let names = player_names(outline, wanted);
    let is_player = |function: &Function| function.names.iter().any(|it| names.contains(it));
    let player_of =
        |at| Some(&outline.functions[outline.function_of(at)?]).filter(|it| is_player(it));

    let (mut marked, mut copied) = (String::new(), 0);
    for (at, token) in outline.tokens.iter().enumerate() {
        let (line, end) = (outline.lines[at], token.start + token.text.len());
        let is_property = (at > 0 && outline.text(at - 1) == ".") || outline.text(at + 1) == ":";
        let (offset, mark) = match token.text {
            _ if is_property => continue,
            "throw" => (end, format!("__host.thrownAt={line},")),
            "return" if player_of(at).is_some() => (end, return_mark(outline, at)),
            "}" => match player_of(at).filter(|it| *it.body.end() == at) {
                // A negative line says that the function on that line ended without a `return`.
                Some(player) => (token.start, format!(";__host.line=-{}", player.lines.start())),
                None => continue,
            },
            _ => continue,
        };
        marked.extend([&source[copied..offset], " ", GUARD, &mark]);
        copied = offset;
    }
    marked + &source[copied..]
}

/// The text that follows the keyword `return`, which is the token at `at`.
fn return_mark(outline: &Outline, at: usize) -> String {
    let (line, next) = (outline.lines[at], outline.text(at + 1));
    if next == ";" {
        format!("void(__host.line={line})")
    } else if next == "}" || outline.lines.get(at + 1) != Some(&line) {
        // JavaScript ends a `return` statement at the end of its line.
        format!("void(__host.line={line});")
    } else {
        format!("__host.line={line},")
    }
}

/// The names of the functions that the judge may call, including `best` in `nextMove = best;`.
fn player_names<'a>(outline: &Outline<'a>, wanted: Option<&str>) -> Vec<&'a str> {
    let is_team_move = |name: &str| {
        let team = name.strip_prefix('t').and_then(|it| it.strip_suffix("move"));
        team.is_some_and(|team| team.parse::<u32>().is_ok())
    };
    let mut names = Vec::new();
    for at in 0..outline.tokens.len() {
        let [name, sign, value, end] = [0, 1, 2, 3].map(|ahead| outline.text(at + ahead));
        if name == "nextMove" || is_team_move(name) || Some(name) == wanted {
            names.push(name);
            let ends_line = outline.lines.get(at + 3) != outline.lines.get(at + 2);
            let is_alias = sign == "=" && (ends_line || [";", ",", "}"].contains(&end));
            names.extend(is_alias.then_some(value));
        }
    }
    names
}
