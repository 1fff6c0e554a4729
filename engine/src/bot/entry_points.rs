//! Finds the source files at which a student's program may start.

use std::path::Path;

use super::languages::{self, signs};

/// One of a student's files, in a language whose files can be programs.
pub(super) struct SourceFile<'a> {
    /// The file's path from the student's folder.
    pub(super) name: &'a Path,
    pub(super) text: &'a str,
}

impl SourceFile<'_> {
    fn reads_input(&self) -> bool {
        signs::reads_input(self.text, signs::syntax_of(self.name))
    }

    fn is_compiled(&self) -> bool {
        languages::of_program(self.name).is_some_and(|language| language.program.is_some())
    }

    fn imports(&self, other: &Self) -> bool {
        let rules = languages::of_program(self.name).and_then(|it| it.modules.as_ref());
        let stem = other.name.file_stem().unwrap_or_default().to_string_lossy();
        self.name != other.name
            && self.name.extension() == other.name.extension()
            && rules.is_some_and(|rules| (rules.imports)(self.text).contains(&*stem))
    }
}

/// The names of the files that may be the bot's program. Tests count only if nothing else does.
pub(super) fn among<'a>(files: &[SourceFile<'a>]) -> Vec<&'a Path> {
    let (compiled, scripts): (Vec<_>, Vec<_>) = files.iter().partition(|it| it.is_compiled());
    let mut found: Vec<_> = mains(&compiled).chain(top_scripts(&scripts)).collect();
    if found.iter().any(|name| !signs::is_test(name)) {
        found.retain(|name| !signs::is_test(name));
    }
    found
}

/// The files with a `main`. If only such files read standard input, the others of them cannot play.
fn mains<'a>(files: &[&SourceFile<'a>]) -> impl Iterator<Item = &'a Path> {
    let (mut mains, parts): (Vec<&SourceFile>, Vec<_>) =
        files.iter().partition(|file| signs::has_main(file.text));
    let can_play = |file: &&SourceFile| file.reads_input() && !signs::is_test(file.name);
    if mains.iter().any(can_play) && !parts.iter().any(|file| file.reads_input()) {
        mains.retain(|file| file.reads_input());
    }
    mains.into_iter().map(|file| file.name)
}

/// The scripts that read standard input. A module that does so for another script is replaced by
/// that script, unless the module asks whether it is being run as the main program.
fn top_scripts<'a>(files: &[&SourceFile<'a>]) -> Vec<&'a Path> {
    let mut reached: Vec<_> = files.iter().filter(|file| file.reads_input()).collect();
    let (mut next, mut found) = (0, Vec::new());
    while let Some(&file) = reached.get(next) {
        let is_main = file.text.contains("__main__") || file.text.contains("require.main");
        let uses_it = |it: &&&SourceFile| !is_main && !signs::is_test(it.name) && it.imports(file);
        let users: Vec<_> = files.iter().filter(uses_it).collect();
        if users.is_empty() {
            found.push(file.name);
        }
        for user in users {
            if reached.iter().all(|it| it.name != user.name) {
                reached.push(user);
            }
        }
        next += 1;
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(files: &[(&'static str, &'static str)]) -> String {
        let files = files.iter().map(|(name, text)| SourceFile { name: name.as_ref(), text });
        let names = among(&files.collect::<Vec<_>>());
        names.iter().map(|it| it.to_str().unwrap()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_main_is_ruled_out_only_if_it_is_a_test_or_cannot_read_its_input() {
        let (reads, silent) = ("int main() { std::cin >> x; }", "int main() { run(); }");
        assert_eq!(found(&[("a.cpp", reads), ("bench.cc", silent), ("test.cpp", reads)]), "a.cpp");
        assert_eq!(found(&[("a.cpp", silent), ("test.cpp", reads)]), "a.cpp");
        let with_helper = [("a.cpp", reads), ("b.cpp", silent), ("run.cpp", "getchar();")];
        assert_eq!(found(&with_helper), "a.cpp b.cpp");
    }

    #[test]
    fn the_program_is_the_script_that_is_run_and_not_the_module_that_reads_for_it() {
        let files = [("bot.py", "import talk"), ("talk.py", "def ask(): input()"), ("x.py", "")];
        assert_eq!(found(&files), "bot.py");
        let files = [("bot.py", "if __name__ == '__main__': input()"), ("tune.py", "import bot")];
        assert_eq!(found(&files), "bot.py");
    }
}
