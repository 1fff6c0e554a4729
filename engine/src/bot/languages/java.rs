//! Java bots. The engine compiles a `.java` file into a program that plays over stdin and stdout.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use reversi_arena::error::{Error, Result};
use reversi_arena::text;
use reversi_text::tokens::{self, Syntax};

use super::language::{
    Attempt, Dependencies, ImportRules, Language, PrepareContext, ProgramRecipe, Recipe, Starter,
};
use super::{program, signs};
use crate::bot::values::OptionValues;
use crate::system::output;

pub(super) static JAVA: Language = Language {
    extension: Some("java"),
    syntax: Some(Syntax::Java),
    claim: Some(program::claim),
    program: Some(&PROGRAM),
    prepare,
    modules: Some(ImportRules {
        is_module: |path| path.extension().is_some_and(|it| it == "java"),
        is_source: |_| false,
        imports: |source| text::identifiers(source).collect(),
        loaders: &[],
    }),
    starter: Some(Starter { names: &["java"], write: Some(write), opponent: "house" }),
    ..program::built("Java")
};

static PROGRAM: ProgramRecipe = ProgramRecipe {
    recipe: Recipe { compiler: &["javac"], arguments: ARGUMENTS, headers: &[] },
    attempts,
    command,
};

#[rustfmt::skip]
const ARGUMENTS: &[&str] = &[
    "-proc:none", "-encoding", "UTF-8", "-Xmaxerrs", "5", "-d", "out",
    Recipe::ATTEMPT, Recipe::FILE,
];

/// Adds to a single file the classes that it uses, in its own package and in those that it names.
fn prepare(_: &mut OptionValues, context: &PrepareContext) -> Result<Dependencies> {
    let mut needs = program::needs_of_file(context)?;
    let Some(main) = program::file_without_folder(context) else { return Ok(needs) };
    let Some(root) = source_root(&main).filter(|root| Some(&**root) != main.parent()) else {
        return Ok(needs);
    };
    let mut unread = vec![main];
    while let Some(file) = unread.pop() {
        for class in classes_named_in(&signs::source(&file), &root) {
            let is_private = class.ancestors().any(|it| context.private.contains(it));
            if !is_private && !needs.files.contains(&class) {
                needs.files.push(class.clone());
                unread.push(class);
            }
        }
    }
    Ok(needs)
}

/// The source files under `root` whose package and class are both named in `source`.
fn classes_named_in(source: &str, root: &Path) -> Vec<PathBuf> {
    let words: HashSet<_> = text::identifiers(source).collect();
    let is_named = |path: &PathBuf| {
        !path.is_symlink()
            && path.file_stem().is_some_and(|it| words.contains(&*it.to_string_lossy()))
    };
    let (mut folders, mut classes) = (vec![root.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        for path in entries.map(|entry| entry.path()).filter(is_named) {
            if path.is_dir() {
                folders.push(path);
            } else if folder != root && is_class_under(root, &path) {
                classes.push(path);
            }
        }
    }
    classes.sort();
    classes
}

/// Whether `file` is a Java source that lies where its package belongs under `root`.
fn is_class_under(root: &Path, file: &Path) -> bool {
    JAVA.has_extension_of(file) && source_root(file).is_some_and(|it| it == root)
}

/// The folder above a file's package, such as `src` for `src/game/Bot.java` in the package `game`.
/// `None` if the file's folders are not named after its package.
fn source_root(file: &Path) -> Option<PathBuf> {
    let source = signs::source(file);
    let tokens = tokens::of(&source, Syntax::Java);
    let words = tokens.iter().map(|token| token.text).skip_while(|it| *it != "package").skip(1);
    let package: PathBuf = words.take_while(|it| *it != ";").filter(|it| *it != ".").collect();
    let folder = file.parent().filter(|folder| folder.ends_with(&package))?;
    folder.ancestors().nth(package.iter().count()).map(Path::to_owned)
}

/// First lets `javac` find the classes by their packages. Then also names the files that are not in
/// their package's folder, as when a student has uploaded them one by one.
fn attempts(main: &Path, files: &[PathBuf]) -> Vec<Attempt> {
    let home = main.with_file_name("");
    let root = source_root(main).unwrap_or(home.clone());
    let path = env::join_paths([&root, &home]).unwrap_or(root.into());
    let first = vec!["-sourcepath".into(), path];
    let is_misplaced = |file: &&PathBuf| {
        JAVA.has_extension_of(file)
            && source_root(file).is_none()
            && file.file_name() != main.file_name()
            && !file.file_name().is_some_and(|name| signs::is_test(name.as_ref()))
    };
    let misplaced = files.iter().filter(is_misplaced).map(Into::into);
    let mut attempts = vec![first.clone(), first.into_iter().chain(misplaced).collect()];
    attempts.dedup();
    attempts
}

/// Returns the `java` command that runs the compiled classes. The main class is the class that is
/// named after the file, in any package. Failing that, it is `Player` or `Main`, as contests
/// require.
fn command(products: &[&str], stem: &str) -> Vec<String> {
    let classes = products.iter().filter_map(|name| name.strip_suffix(".class"));
    let named = |name: &str| classes.clone().find(|it| it.rsplit('/').next() == Some(name));
    let main = [stem, "Player", "Main"].into_iter().find_map(named).unwrap_or(stem);
    ["java", "-cp", ".", &main.replace('/', ".")].map(str::to_owned).into()
}

fn write(path: &Path) -> Result<()> {
    let class = path.file_stem().unwrap_or_default().to_string_lossy();
    if !class.starts_with(char::is_alphabetic)
        || !class.chars().all(|it| it.is_alphanumeric() || it == '_')
    {
        return Err(Error::input(format!(
            "a Java file is named after its class, and a class name cannot be `{class}`: try \
             MyBot.java"
        )));
    }
    let source = include_str!("../../../templates/Bot.java");
    output::write_atomic(path, source.replace("class Bot", &format!("class {class}")))
}
