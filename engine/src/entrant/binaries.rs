//! Recognises compiled files: those that are left over from an earlier build, and the program among
//! the products of a new build.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use object::{Object, ObjectSymbol};
use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_arena::text;

use crate::bot::languages::{self, signs};
use crate::system::builds::Products;

/// The first bytes of compiled code on Linux, macOS and Windows.
const MAGIC: [&[u8]; 4] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90\0"];
/// The extensions of the files that a compiler makes from one source, and names after that source.
const PER_SOURCE: [&str; 6] = ["class", "d", "gch", "o", "obj", "pch"];
const LIBRARIES: [&str; 3] = ["dll", "dylib", "so"];
/// Parts of the names of the functions and objects through which a program reads standard input.
const INPUT_SYMBOLS: [&str; 7] = ["cin", "stdin", "scanf", "getchar", "gets", "read", "fdopen"];

/// The files that an earlier build has left among a project's `files`. An object file whose source
/// is missing does not count, since a course may hand out code in that form.
pub(super) fn stale(files: &[PathBuf]) -> HashSet<&PathBuf> {
    let is_source = |file: &&PathBuf| {
        languages::of_program(file).is_some() || has_extension(file, &["h", "hh", "hpp", "hxx"])
    };
    let sources: HashSet<_> = files.iter().filter(is_source).map(|it| unit_name(it)).collect();
    let is_stale = |file: &&PathBuf| {
        let mut head = Vec::new();
        let _ = File::open(file).and_then(|it| it.take(4).read_to_end(&mut head));
        (has_extension(file, &PER_SOURCE) && sources.contains(&unit_name(file)))
            || is_executable(file, &head)
            || file.ends_with("CMakeCache.txt")
    };
    files.iter().filter(is_stale).collect()
}

/// The name of the program among a build's products. Of several programs, those that cannot read
/// standard input are ruled out, and then those that are named as tests.
pub(super) fn program_among(products: &Products) -> Result<&str> {
    let mut seen = HashSet::new();
    let is_program = |(name, bytes): &&(String, Vec<u8>)| {
        (is_executable(name.as_ref(), bytes) || bytes.starts_with(b"#!"))
            && !name.contains("CMakeFiles/")
            && !name.contains(".dSYM/")
    };
    let all: Vec<_> = products.iter().filter(is_program).filter(|it| seen.insert(&it.1)).collect();
    let mut likely = all.clone();
    if likely.len() > 1 {
        likely.retain(|(_, bytes)| may_read_input(bytes));
    }
    if likely.len() > 1 {
        likely.retain(|(name, _)| !signs::is_test(name.as_ref()));
    }
    let names: Vec<_> = all.iter().map(|(name, _)| name.as_str()).collect();
    match likely[..] {
        [(name, _)] => Ok(name),
        _ if all.is_empty() => Err(Error::bot(
            "the build made no executable: correct the build, or add the option `command` to say \
             how the bot is run",
        )),
        _ => Err(Error::bot(format!(
            "the build made several programs ({}): name the bot's, as in command=./NAME",
            text::shorten(&names.join(", "), 200)
        ))
        .with_hint(Hint::Option)),
    }
}

/// Whether a program may read standard input. Only the symbols of a dynamically linked ELF file can
/// show that the program does not.
fn may_read_input(program: &[u8]) -> bool {
    let Ok(file) = object::File::parse(program) else { return true };
    let names: Vec<_> = file.dynamic_symbols().flat_map(|symbol| symbol.name()).collect();
    names.iter().all(|name| name.is_empty())
        || names.iter().any(|name| INPUT_SYMBOLS.iter().any(|part| name.contains(part)))
}

/// Whether a file that begins with `head` is a whole compiled program.
fn is_executable(file: &Path, head: &[u8]) -> bool {
    MAGIC.iter().any(|magic| head.starts_with(magic))
        && !has_extension(file, &PER_SOURCE)
        && !has_extension(file, &LIBRARIES)
}

/// Whether any part of a file's name after a dot is one of `extensions`, as in `libbook.so.1`.
fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name.split('.').skip(1).any(|part| extensions.contains(&part))
}

/// The part of a name that a source shares with its products, as in `Bot.java` and `Bot$1.class`.
fn unit_name(file: &Path) -> String {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name.split(['.', '$']).next().unwrap_or_default().to_owned()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;

    #[test]
    fn executables_and_what_was_compiled_from_a_present_source_are_stale() {
        let folder = TempDir::new().unwrap();
        let files: [(&str, &[u8], bool); 9] = [
            ("player.cpp", b"", false),
            ("player.o", b"\x7fELF", true),
            ("player.d", b"player.o: /Users/ann/player.h", true),
            ("player", b"\xcf\xfa\xed\xfe", true),
            ("referee.o", b"\x7fELF", false),
            ("libbook.so.1", b"\x7fELF", false),
            ("Bot.java", b"", false),
            ("Bot$1.class", b"\xca\xfe\xba\xbe", true),
            ("Given.class", b"\xca\xfe\xba\xbe", false),
        ];
        let paths = files.map(|(name, bytes, _)| {
            fs::write(folder.path().join(name), bytes).unwrap();
            folder.path().join(name)
        });
        for (path, (name, _, expected)) in paths.iter().zip(files) {
            assert_eq!(stale(&paths).contains(path), expected, "{name}");
        }
    }

    #[test]
    fn of_several_programs_only_a_test_is_ruled_out_by_its_name() {
        let choose = |names: &[&str]| {
            let script = |name: &&str| (name.to_string(), format!("#!{name}").into_bytes());
            let products: Products = names.iter().map(script).collect();
            program_among(&products).map(str::to_owned).map_err(|error| error.to_string())
        };
        assert_eq!(choose(&["smartest", "testgame"]).unwrap(), "smartest");
        assert_eq!(choose(&["tester"]).unwrap(), "tester");
        assert!(choose(&["a", "b", "testgame"]).unwrap_err().contains("(a, b, testgame)"));
        assert!(choose(&[]).unwrap_err().contains("no executable"));
    }
}
