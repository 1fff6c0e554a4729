//! The web page, as both the server and a static site have it.

use std::fs;

use include_dir::{Dir, DirEntry, File, include_dir};
use reversi::bot::Bot;
use reversi::bot::languages;
use reversi::settings::Settings;
use reversi::system::output;
use reversi::tournament::Lineup;
use reversi_arena::course::Course;
use reversi_arena::error::{Error, Result};
use tempfile::TempDir;

/// The folder `engine/web`, and the licence notices that the build script has gathered.
pub(crate) static FILES: Dir = Dir::new(
    "",
    &[
        DirEntry::Dir(include_dir!("$CARGO_MANIFEST_DIR/engine/web")),
        DirEntry::File(File::new(
            "licences.txt",
            include_bytes!(concat!(env!("OUT_DIR"), "/licences.txt")),
        )),
    ],
);

/// The page loads only its own code, and the browser refuses to turn any string into markup. It may
/// fetch from anywhere, since users add a player by its address.
pub(crate) const POLICY: &str = "default-src 'none'; style-src 'self'; connect-src http: https:; \
                                 base-uri 'none'; form-action 'none'; \
                                 require-trusted-types-for 'script'";

/// The course of a script that the page takes under this name.
pub(crate) fn course_of(name: &str) -> Result<&'static Course> {
    let course = languages::of_file(name.as_ref()).and_then(|language| language.course);
    reversi_api::bots::check_name(
        name,
        course,
        &languages::extensions(|it| it.course.is_some(), "or"),
    )
}

/// A script as the page has it: with no other file beside it.
pub(crate) struct LoneScript {
    pub(crate) folder: TempDir,
    pub(crate) bot: Bot,
    pub(crate) lineup: Lineup,
}

impl LoneScript {
    /// Saves a script in a folder of its own, and loads it once. The inner error is why it failed to.
    pub(crate) fn load(name: &str, source: &[u8], settings: &Settings) -> Result<Result<Self>> {
        output::check_name(name.as_ref())?;
        let folder = TempDir::with_prefix("reversi-dropped-").map_err(Error::system)?;
        let path = folder.path().join(name);
        fs::write(&path, source).map_err(|error| Error::writing(path.display(), &error))?;
        let bot = Bot::at_path(&path)?.renamed(name.to_owned());
        let mut lineup = Lineup::tried(&bot, &Settings { game: None, ..settings.clone() })?;
        let fault = lineup.seats[0].withdrawn.take();
        Ok(fault.map_or(Ok(Self { folder, bot, lineup }), Err))
    }
}
