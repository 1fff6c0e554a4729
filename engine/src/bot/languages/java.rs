//! Java bots. The engine compiles a `.java` file into a program that plays over stdin and stdout.

use std::path::Path;

use reversi_arena::error::{Error, Result};
use reversi_arena::text;

use super::language::{ImportRules, Language, ProgramRecipe, Recipe, Starter};
use super::program;
use crate::system::output;

pub(super) static JAVA: Language = Language {
    extension: Some("java"),
    claim: Some(program::claim),
    program: Some(&PROGRAM),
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
    command,
};

#[rustfmt::skip]
const ARGUMENTS: &[&str] = &[
    "-proc:none", "-encoding", "UTF-8", "-Xmaxerrs", "5", "-d", "out",
    "-sourcepath", Recipe::FOLDER, Recipe::FILE,
];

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
