//! The parts of the web page that `serve` and `site` share: its files, its Content Security Policy,
//! and the test that a script loads.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{fs, slice};

use include_dir::{Dir, DirEntry, File, include_dir};
use reversi::bot::Bot;
use reversi::bot::languages;
use reversi::bot::options::Assignment;
use reversi::settings::Settings;
use reversi::system::{files, output, paths};
use reversi::tournament::{Lineup, Unfit};
use reversi_api::site_rubric::SourceFile;
use reversi_arena::course::Course;
use reversi_arena::error::{Error, Result};
use reversi_search::data;
use tempfile::TempDir;

use crate::class::Harness;

/// The bundle of the code editor. It is empty if the program was built without the bundle, and the
/// page then keeps a plain text area.
const EDITOR: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/codemirror.js"));

/// The folder `engine/web`, the code editor, and the licence notices that the build script has
/// gathered.
pub(crate) static FILES: Dir = Dir::new(
    "",
    &[
        DirEntry::Dir(include_dir!("$CARGO_MANIFEST_DIR/engine/web")),
        DirEntry::File(File::new("js/editor/codemirror.js", EDITOR)),
        DirEntry::File(File::new(
            "licences.txt",
            include_bytes!(concat!(env!("OUT_DIR"), "/licences.txt")),
        )),
    ],
);

static MODULES: [(&str, &[u8]); 3] = [
    ("engine.wasm", include_bytes!("../browser/modules/engine.wasm")),
    ("play.wasm", include_bytes!("../browser/modules/play.wasm")),
    ("javascript.wasm", include_bytes!("../browser/modules/javascript.wasm")),
];

/// The names of the files in the page's folder `modules`: the engine as WebAssembly, and the
/// search's data.
pub(crate) fn module_names() -> impl Iterator<Item = &'static str> {
    MODULES.iter().map(|&(name, _)| name).chain(data::NAMES)
}

/// The contents of a file in the page's folder `modules`.
pub(crate) fn module(name: &str) -> Option<Cow<'static, [u8]>> {
    match MODULES.iter().find(|(other, _)| *other == name) {
        Some(&(_, bytes)) => Some(bytes.into()),
        None => data::NAMES.iter().position(|it| *it == name).map(|at| data::download(at).into()),
    }
}

/// The page's Content Security Policy. The page may load only its own files, and may not turn a
/// string into HTML. It may fetch data from anywhere, because users can add a bot by its URL.
/// Such a bot may need WebAssembly and a frame, even under `serve`.
pub(crate) const POLICY: &str = "default-src 'none'; style-src 'self'; connect-src http: https:; \
                                 script-src 'self' 'wasm-unsafe-eval'; frame-src 'self'; \
                                 base-uri 'none'; form-action 'none'; \
                                 require-trusted-types-for 'script'";

/// A line that says how to get the code editor, if the program was built without the editor.
pub(crate) fn missing_editor_note() -> Option<&'static str> {
    EDITOR.is_empty().then_some(concat!(
        "The page's editor is a plain text area. For highlighting and completion, install Node.js, \
         run `",
        env!("REVERSI_BUNDLE_COMMAND"),
        "` in reversi's source folder, and build reversi again."
    ))
}

/// The course for a script's language, going by the script's file name. Fails if the page does not
/// accept a script of that name.
pub(crate) fn course_of(name: &str) -> Result<&'static Course> {
    let course = languages::of_file(name.as_ref()).and_then(|language| language.course);
    let accepted = languages::extensions(|it| it.course.is_some(), "or");
    reversi_api::bots::check_name(name, course, &accepted)
}

/// Reads one of a course's scripts for the page.
pub(crate) fn source_file(path: &Path) -> Result<SourceFile> {
    let name = paths::to_text(path.file_name().unwrap_or_default());
    Ok(SourceFile { name, text: files::read_text(path, files::SOURCE_LIMIT)? })
}

/// The scripts of a course that a new bot in the page's editor can start from.
pub(crate) fn starters(harness: &Harness) -> Result<Vec<SourceFile>> {
    // A built-in starter would not follow the course's convention, but the prelude's player does.
    let has_convention = Assignment::last(&harness.course_options, "convention").is_some();
    let mut files = harness.starter_files();
    files.extend(harness.prelude.clone().filter(|_| has_convention));
    let has_course = |it: &&PathBuf| languages::of_file(it).is_some_and(|it| it.course.is_some());
    files.iter().filter(has_course).map(|path| source_file(path)).collect()
}

/// A script that is alone in a temporary folder. On the page, a bot cannot have any other files.
pub(crate) struct LoneScript {
    pub(crate) folder: TempDir,
    pub(crate) bot: Bot,
}

impl LoneScript {
    /// Saves a script in a new temporary folder.
    pub(crate) fn save(name: &str, source: &[u8]) -> Result<Self> {
        output::check_name(name.as_ref())?;
        let folder = TempDir::with_prefix("reversi-dropped-").map_err(Error::system)?;
        let path = folder.path().join(name);
        fs::write(&path, source).map_err(|error| Error::writing(path.display(), &error))?;
        Ok(Self { bot: Bot::at_path(&path)?.renamed(name.to_owned()), folder })
    }
}

/// Tests that a bot loads. The inner error says why the bot did not load, and the outer error is any
/// other failure.
pub(crate) fn try_loading(bot: &Bot, settings: &Settings) -> Result<Result<Lineup>> {
    let settings = Settings { game: None, ..settings.clone() };
    let mut lineup = Lineup::new(slice::from_ref(bot), &[], &settings, Unfit::Withdraw)?;
    Ok(lineup.seats[0].withdrawn.take().map_or(Ok(lineup), Err))
}
